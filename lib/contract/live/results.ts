// What became of a call that the gate let through. A hook says so at once; failing that, the transcript does.
import type { Decided } from "../events/catalogue";
import { excerpt } from "../recording/excerpt";
import { mark, marks } from "../recording/marks";
import type { ObservationOf } from "../recording/observations";
import { command, headOf, marked, type Scene } from "../recording/scene";
import type { CallResult } from "../schema/live-sessions";
import type { EffectRow } from "../state/rows";

type Seen = ObservationOf<"effect">;
type Fate = Pick<CallResult["acts"][number], "outcome" | "output">;

export type Begun = { key: string; attempt: number; check: "limits" | "gate"; inconclusive?: true };

/** The note of a call's mark. `leftInDoubt` if a hook, which saw more than the transcript keeps, could not tell. */
type GatedCall = { digest: string; begun: Begun[]; hasLocalWork: boolean; leftInDoubt?: true };

export const noteOfCall = (call: GatedCall): string => JSON.stringify(call);

function gatedCall({ facts }: Scene, id: string): GatedCall | null {
  const note = facts.lineage.fleetId === null ? null : facts.get("mark", marks.call(id))?.note;
  return note?.startsWith("{") ? (JSON.parse(note) as GatedCall) : null;
}

const isOpen = ({ key, attempt }: Begun, { facts }: Scene): boolean => {
  const effect = facts.need("effect", key);
  return effect.status === "unconfirmed" && effect.attempt === attempt;
};

/** A hook that fires twice is asking about the same call. A model that uses an id again is not. */
export function isUnderWay(id: string, digest: string, scene: Scene): boolean {
  const call = gatedCall(scene, id);
  return call?.digest === digest && !call.leftInDoubt && call.begun.every((begun) => isOpen(begun, scene));
}

function settle(call: GatedCall, scene: Scene, fateOf: (effect: EffectRow & Begun) => Fate | undefined): Decided[] {
  return call.begun.flatMap((begun) => {
    const { key, attempt } = begun;
    // Someone may have read it back meanwhile, and the act may be on its next attempt.
    if (!isOpen(begun, scene)) return [];
    const effect = scene.facts.need("effect", key);
    const fate = fateOf({ ...effect, ...begun });
    if (!fate) return [];
    const words = excerpt(fate.output);
    // A call that failed may still have done something. Only where a repeat does harm is that worth a person's time.
    if (fate.outcome === "unknown" && begun.check === "gate") {
      const isNews = words && !effect.doubt;
      return isNews ? command(scene, headOf(scene), { type: "effect.doubt", key, attempt, evidence: words }) : [];
    }
    return command(
      scene,
      headOf(scene),
      fate.outcome !== "absent"
        ? { type: "effect.confirm", key, attempt, receipt: words || null }
        : { type: "effect.readback", key, attempt, outcome: "absent", evidence: words || "The call failed." },
    );
  });
}

export function recordResult(id: string, { acts }: CallResult, scene: Scene): Decided[] {
  const call = gatedCall(scene, id);
  if (!call) return [];
  const settled = settle(call, scene, ({ action }) => acts.find((act) => act.action === action));
  if (call.leftInDoubt || acts.every(({ outcome }) => outcome !== "unknown")) return settled;
  const note = noteOfCall({ ...call, leftInDoubt: true });
  return [...settled, marked(scene, mark(marks.call(id), headOf(scene).id, note))];
}

export function settleFromTranscript({ call: id, key, outcome, receipt = "" }: Seen, scene: Scene): Decided[] {
  const call = gatedCall(scene, id ?? key);
  if (!call || outcome === "unknown") return [];
  if (outcome === "refused" && !call.leftInDoubt)
    return settle(call, scene, () => ({ outcome: "absent", output: "The call was refused before it ran." }));
  const isSure = outcome === "succeeded" && !call.leftInDoubt;
  return settle(call, scene, ({ inconclusive }) => ({
    outcome: isSure && !inconclusive ? "happened" : "unknown",
    output: receipt,
  }));
}

/** Whether the gate's effects say all that this call did, so that the transcript's would only repeat them. */
export function isLeftToTheGate({ call, key }: Seen, scene: Scene): boolean {
  return gatedCall(scene, call ?? key)?.hasLocalWork === false && !scene.facts.get("effect", key);
}

/** Alerts name a call by its transcript's key, so the gate's note is kept under that too. */
export function markUnderOwnKey({ call, key }: Seen, scene: Scene): Decided[] {
  const gated = call && !gatedCall(scene, key) ? gatedCall(scene, call) : null;
  return gated ? [marked(scene, mark(marks.call(key), headOf(scene).id, noteOfCall(gated)))] : [];
}

/** The effects that stand for a transcript's call. */
export function effectKeysOf(key: string, scene: Scene): string[] {
  const begun = scene.facts.get("effect", key) ? undefined : gatedCall(scene, key)?.begun;
  return begun?.map((act) => act.key) ?? [key];
}
