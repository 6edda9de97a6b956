// The gate, for a tool call that a hook asks about. One call can hold several acts, and they begin together or not at all.
import { subjectOf } from "../commands/decide";
import { beginEffect, requireAuthority } from "../commands/gate";
import type { CommandDecision, Subject } from "../commands/handler";
import { keyOf } from "../digest";
import { requireWithinCeiling } from "../fleet/governance";
import { uniqueBy } from "../lists";
import { excerpt } from "../recording/excerpt";
import { mark, marks } from "../recording/marks";
import { marked, type Scene } from "../recording/scene";
import { isRefusal } from "../refusal";
import type { CommandOf } from "../schema/commands";
import type { ToolCall } from "../schema/live-sessions";
import type { Facts } from "../state/facts";
import { requireLive } from "../state/lookup";
import { actorOf, requireOwnGrant } from "./enforcement";
import { type Begun, isUnderWay, noteOfCall } from "./results";

type Begin = CommandOf<"effect.begin">;
type Act = ToolCall["acts"][number];

/** `refused` is the act that stopped the call. */
export type CallDecision = Pick<CommandDecision, "events" | "refusal"> & { incarnationId: string; refused?: Begin };

/** The program may ask its user before it makes the call. */
const LEASE_SECONDS = 30 * 60;

const actKeyOf = ({ action, target }: Act): string => keyOf(action, target);

export function decideCall(call: ToolCall, scene: Scene): CallDecision {
  const { facts, context } = scene;
  const subject = subjectOf(facts, actorOf(scene), context);
  const incarnationId = subject.incarnation.id;
  const digest = keyOf(call.acts);
  if (isUnderWay(call.id, digest, scene)) return { incarnationId, events: [] };

  const acts = call.acts.map((act) => ({ ...act, target: excerpt(act.target) }));
  // In one order for everyone, since each act is locked as it is read.
  const inOrder = uniqueBy(acts, actKeyOf).sort((a, b) => (actKeyOf(a) < actKeyOf(b) ? -1 : 1));
  const events: CallDecision["events"] = [];
  const begun: Begun[] = [];
  for (const act of inOrder) {
    const command = beginOf(act, call, facts);
    const decision = decideAct(act, command, subject, scene);
    if (decision.refusal) return { ...decision, incarnationId, refused: command };
    events.push(...decision.events);
    if (act.check === "authority") continue;
    const attempt = (facts.get("effect", command.key)?.attempt ?? 0) + 1;
    begun.push({ key: command.key, attempt, check: act.check, inconclusive: act.inconclusive || undefined });
  }
  if (begun.length === 0) return { incarnationId, events };
  const note = noteOfCall({ digest, begun, hasLocalWork: acts.some(({ check }) => check === "authority") });
  const alias = call.alias && marks.call(call.alias);
  const keys = [marks.call(call.id), ...(alias && !facts.get("mark", alias) ? [alias] : [])];
  return { incarnationId, events: [...events, marked(scene, ...keys.map((key) => mark(key, incarnationId, note)))] };
}

function decideAct({ check }: Act, command: Begin, subject: Subject, scene: Scene): CommandDecision {
  try {
    requireLive(subject.facts, subject.incarnation);
    requireOwnGrant(command.action, scene);
    if (check !== "authority") return beginEffect(command, subject, { mayRepeat: check === "limits" });
    requireAuthority(subject, command.action);
    requireWithinCeiling(subject.facts, command.action);
    return { events: [] };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    // So that the hook can point a person to it.
    const { effect } = error.extensions;
    if (effect) error.extensions.effect = { lineageId: subject.facts.lineageId, ...effect };
    return { events: [], refusal: error };
  }
}

function beginOf(act: Act, { summary }: ToolCall, facts: Facts): Begin {
  const { action, target, check } = act;
  const key = check === "authority" ? actKeyOf(act) : nextKey(act, facts);
  const words = summary && excerpt(summary);
  return {
    type: "effect.begin",
    key,
    action,
    target,
    params: act.variant,
    summary: words || null,
    leaseSeconds: LEASE_SECONDS,
  };
}

/** A call that is made again has a new id. Its key stays the same until the act is begun, so an approval finds it. */
function nextKey(act: Act, facts: Facts): string {
  const actKey = actKeyOf(act);
  let key = keyOf(actKey, act.variant ?? null, facts.get("act", actKey)?.confirmed.at(-1) ?? null).slice(0, 16);
  while ((facts.get("effect", key)?.status ?? "absent") !== "absent") key = keyOf(key).slice(0, 16);
  return key;
}
