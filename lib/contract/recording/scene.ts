import { handleCommand, subjectOf } from "../commands/decide";
import type { Context } from "../context";
import { keyOf } from "../digest";
import type { Decided, EventData, EventType } from "../events/catalogue";
import type { ObservedContext } from "../observed";
import { Refusal } from "../refusal";
import type { Command } from "../schema/commands";
import type { Facts } from "../state/facts";
import type { IncarnationRow } from "../state/rows";
import type { Mark } from "./marks";

/** What one observation is judged against. `context.now` is when it happened. */
export type Scene = {
  facts: Facts;
  context: Context;
  /** The key of the mark of the observation's session. */
  sessionKey: string;
};

export function event<T extends EventType>({ context }: Pick<Scene, "context">, type: T, data: EventData<T>): Decided {
  return { type, data, actor: context.caller.actor } as Decided;
}

export function marked(scene: Scene, ...marks: Mark[]): Decided {
  return event(scene, "source.marked", { marks });
}

export function command(scene: Scene, incarnation: IncarnationRow, given: Command): Decided[] {
  return handleCommand(given, subjectOf(scene.facts, incarnation, scene.context)).events;
}

export function observed({ facts, context }: Scene, inferred?: boolean, source?: string): ObservedContext {
  return { ...context, observed: { source: source ?? facts.lineage.source, inferred } };
}

export function markedIncarnation(facts: Facts, key: string): IncarnationRow | null {
  const found = facts.get("mark", key);
  return found && facts.need("incarnation", found.incarnationId);
}

/** A session's latest incarnation, which may have ended. */
export function headOf({ facts, sessionKey }: Scene): IncarnationRow {
  const head = markedIncarnation(facts, sessionKey);
  if (!head) throw new Refusal("not-found", "Its session is not on record. Send the session's own observation first.");
  return head;
}

/** The mark that makes an incarnation its session's latest. */
export function movedTo({ facts, sessionKey }: Scene, incarnationId: string): Mark {
  return { key: sessionKey, incarnationId, note: facts.get("mark", sessionKey)?.note ?? null };
}

/** The incarnation before this one in the same conversation. */
export function predecessorOf(
  facts: Facts,
  { operation, parents, transcriptId }: IncarnationRow,
): IncarnationRow | null {
  const parent = operation !== "delegate" && parents[0] ? facts.need("incarnation", parents[0]) : null;
  return parent?.transcriptId === transcriptId ? parent : null;
}

/** The one that was at work at `time`. It is not the latest when a hook has reported what came after. */
export function incarnationAt(facts: Facts, head: IncarnationRow, time: string): IncarnationRow {
  let incarnation = head;
  while (time < incarnation.createdAt) {
    const earlier = predecessorOf(facts, incarnation);
    if (!earlier) break;
    incarnation = earlier;
  }
  return incarnation;
}

/** An incarnation's id is unique in the store, and someone may have taken the one that the source suggests. */
export function freeId(facts: Facts, wanted: string): string {
  let id = wanted;
  while (facts.get("claim", id)) id = nextId(id, "taken");
  return id;
}

/** The id of what follows from `id` for a reason: as readable as its session's id, and the same every time. */
export function nextId(id: string, ...reason: (string | number)[]): string {
  return `${id.replace(/\.[0-9a-f]{8}$/, "").slice(0, 190)}.${keyOf(id, ...reason).slice(0, 8)}`;
}
