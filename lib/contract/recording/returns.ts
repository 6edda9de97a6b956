// Whom a subagent reported back to. Its delegator may have been compacted, rewound or forked while it worked.
import type { Decided } from "../events/catalogue";
import type { Facts } from "../state/facts";
import { heirsOf } from "../state/ledgers";
import type { IncarnationRow } from "../state/rows";
import { marks } from "./marks";
import { event, incarnationAt, markedIncarnation, predecessorOf, type Scene } from "./scene";

export function recordReturn(head: IncarnationRow, scene: Scene): Decided[] {
  const { facts, sessionKey, context } = scene;
  const first = head.returnedTo ? null : markedIncarnation(facts, marks.start(sessionKey));
  const sender = first?.operation === "delegate" && first.parents[0];
  if (!sender) return [];
  const to = standingFor(facts, facts.need("incarnation", sender), head.endedAt ?? context.now);
  return [event(scene, "incarnation.returned", { incarnationId: head.id, to: to.id })];
}

function standingFor(facts: Facts, sender: IncarnationRow, time: string): IncarnationRow {
  const then = incarnationAt(facts, latestOfSession(facts, sender), time);
  if (then.status !== "superseded" || time <= (then.endedAt ?? time)) return then;
  // It had handed off to another session.
  const [heir] = heirsOf(facts, facts.need("branch", then.principal)).flatMap(({ replicas }) => replicas);
  const successor = heir ? incarnationAt(facts, facts.need("incarnation", heir), time) : then;
  return successor.createdAt <= time ? successor : then;
}

/** A session's id is that of its first incarnation. */
function latestOfSession(facts: Facts, incarnation: IncarnationRow): IncarnationRow {
  for (let earlier: IncarnationRow | null = incarnation; earlier; earlier = predecessorOf(facts, earlier)) {
    const latest = markedIncarnation(facts, marks.session(earlier.id));
    if (latest) return latest;
  }
  return incarnation;
}
