// What a session is told as it starts, and the identity that comes with it.
import type { Decided } from "../events/catalogue";
import { newsOf, preambleOf } from "../preamble";
import { command, headOf, predecessorOf, type Scene } from "../recording/scene";
import type { SessionStart } from "../schema/live-sessions";
import type { Identity } from "../schema/policy";
import type { Facts } from "../state/facts";
import { isLive } from "../state/kinds";
import { currentIdentity } from "../state/ledgers";
import type { IncarnationRow } from "../state/rows";
import { reviseIdentity } from "../versions";
import { hasReturned } from "./enforcement";

const VERSIONS_SEARCHED = 100;

/** Publishes a file's text if it has changed. An edit made in Stemma stands until then. */
export function followIdentity(identity: Identity, { facts, context }: Scene): Decided[] {
  const current = currentIdentity(facts);
  if (current?.text === identity.text) return [];
  const latest = current?.version ?? 0;
  const recent = Array.from({ length: Math.min(latest, VERSIONS_SEARCHED) }, (_, back) => String(latest - back));
  const fromFile = recent.find((version) => facts.get("identity", version)?.author === identity.author);
  if (fromFile && facts.need("identity", fromFile).text === identity.text) return [];
  const constraints = current?.constraints.map(({ id, text }) => ({ id, text }));
  return reviseIdentity({ ...identity, constraints }, facts, context.caller).events;
}

/** A conversation that has been forked goes on as a new incarnation, and still has all that it was told. */
function lastTold(head: IncarnationRow, facts: Facts): IncarnationRow | null {
  let one: IncarnationRow | null = head;
  while (one?.operation === "fork" && !one.preamble) one = predecessorOf(facts, one);
  return one;
}

export function tellSession(
  { via, maxLength, resumed }: NonNullable<SessionStart["preamble"]>,
  scene: Scene,
): { preamble: string | null; events: Decided[] } {
  const { facts, context } = scene;
  const head = headOf(scene);
  // A subagent that has returned can be sent back to work, and must not be told that it may not act.
  if (hasReturned(head, scene)) return { preamble: null, events: [] };
  const deliver = (): Decided[] => command(scene, head, { type: "preamble.deliver", via });
  const told = resumed && isLive(head) ? lastTold(head, facts) : null;
  if (told?.preamble?.identityVersion === facts.lineage.identityVersion)
    return { preamble: newsOf(facts, head, { id: told.id, at: told.preamble.at }, context.now), events: deliver() };

  const preamble = preambleOf(facts, head, context.now, maxLength);
  const arrives = isLive(head) && preamble.length <= (maxLength ?? Infinity);
  return { preamble, events: arrives ? deliver() : [] };
}
