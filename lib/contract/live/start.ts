// What a session is told as it starts, and the identity that comes with it.
import type { Decided } from "../events/catalogue";
import { newsOf, preambleOf } from "../preamble";
import { command, headOf, type Scene } from "../recording/scene";
import type { SessionStart } from "../schema/live-sessions";
import type { Identity } from "../schema/policy";
import { isLive } from "../state/kinds";
import { currentIdentity } from "../state/ledgers";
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

export function tellSession(
  { via, maxLength, resumed }: NonNullable<SessionStart["preamble"]>,
  scene: Scene,
): { preamble: string | null; events: Decided[] } {
  const { facts, context } = scene;
  const head = headOf(scene);
  // A subagent that has returned can be sent back to work, and must not be told that it may not act.
  if (hasReturned(head, scene)) return { preamble: null, events: [] };
  if (resumed && isLive(head) && head.preamble?.identityVersion === facts.lineage.identityVersion)
    return { preamble: newsOf(facts, head, head.preamble.at, context.now), events: [] };

  const preamble = preambleOf(facts, head, context.now, maxLength);
  const arrives = isLive(head) && preamble.length <= (maxLength ?? Infinity);
  return { preamble, events: arrives ? command(scene, head, { type: "preamble.deliver", via }) : [] };
}
