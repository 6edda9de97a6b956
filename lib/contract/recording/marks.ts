import { keyOf } from "../digest";
import type { MarkRow } from "../state/rows";

/** The keys of the marks by which a lineage's log knows what has been imported. Each points to an incarnation. */
export const marks = {
  /** The session's latest. The note is a digest of the name that the source last gave; null while it is only mentioned. */
  session: (session: string): string => keyOf("session", session),
  /** The session's first, by the key of its own mark. The note is its transcript id. */
  start: (sessionKey: string): string => keyOf("start", sessionKey),
  /** The one that a compaction, a rewind or a subagent's call made. */
  step: (key: string): string => keyOf("step", key),
  compaction: (session: string, ordinal: number): string => keyOf("compaction", session, ordinal),
  /** A handoff that a hook has reported. Until the transcript's record of it is read, the note is its `after`. */
  announced: (incarnationId: string): string => keyOf("announced", incarnationId),
  /** A tool call that went through the gate. The note says which effects it began. */
  call: (id: string): string => keyOf("call", id),
  /** Where the record stands. The note is the key of its session's mark. */
  landmark: (key: string): string => keyOf("landmark", key),
  /** The note is the key of the mark of the series' latest session. */
  series: (key: string): string => keyOf("series", key),
  /** The source itself ended this incarnation, by a return or by a handoff to another session. */
  finished: (incarnationId: string): string => keyOf("finished", incarnationId),
  /** The note is the commitment that a todo turned out to be. */
  sameTodo: (key: string): string => keyOf("todo", key),
  /** The first of a session whose parent is not in this log. The note is how it began from that parent. */
  parentElsewhere: (parent: string): string => keyOf("parent", parent),
  dropped: (session: string, key: string): string => keyOf("dropped", session, key),
  claimed: (session: string, key: string, at: string): string => keyOf("claimed", session, key, at),
  gitBranch: (name: string): string => keyOf("branch", name),
  alerted: (code: string, key: string): string => keyOf("alerted", code, key),
  /** The note is the latest alert with this code. */
  alert: (code: string): string => keyOf("alert", code),
};

export type Mark = Omit<MarkRow, "seq">;

export function mark(key: string, incarnationId: string, note: string | null = null): Mark {
  return { key, incarnationId, note };
}
