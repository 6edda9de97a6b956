import type { Decided } from "../events/catalogue";
import { observeEffect } from "../observed";
import type { Json } from "../schema/primitives";
import type { IncarnationRow } from "../state/rows";
import type { ObservationOf } from "./observations";
import { command, incarnationAt, observed, type Scene } from "./scene";

type Effect = ObservationOf<"effect">;

/** A call that failed may still have done something, so it counts as having happened. */
const STATUS = { succeeded: "confirmed", failed: "confirmed", refused: "absent", unknown: "unconfirmed" } as const;

function receiptOf({ outcome, receipt }: Effect): Json {
  return outcome === "failed" ? { error: receipt ?? "It failed." } : (receipt ?? null);
}

/** Records a new effect, or what has since become known of one. */
export function recordEffect(effect: Effect, head: IncarnationRow, scene: Scene): Decided[] {
  const { facts, context } = scene;
  const { key, action, target, refs = [] } = effect;
  const status = STATUS[effect.outcome];
  const earlier = facts.get("effect", key);
  if (!earlier) {
    const doer = incarnationAt(facts, head, context.now);
    return [observeEffect(doer, { key, action, target, status, refs, receipt: receiptOf(effect) }, observed(scene))];
  }

  if (!earlier.ungated || earlier.status === "confirmed") return [];
  if (status === "confirmed")
    return command(scene, head, { type: "effect.confirm", key, refs, receipt: receiptOf(effect) });
  if (status === "unconfirmed" || earlier.status === "absent") return [];
  return command(scene, head, {
    type: "effect.readback",
    key,
    outcome: "absent",
    attempt: 1,
    evidence: "The user refused it.",
  });
}
