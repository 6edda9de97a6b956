import { safeId } from "@/lib/contract/recording/ids";
import { type Fields, fieldsOf, textOf, timeOf } from "../fields";
import { nameFrom } from "../texts";

/** A `session_meta` record. */
export type Header = {
  threadId: string;
  at?: string;
  cwd?: string;
  repository?: string;
  branch?: string;
  forkedFrom?: string;
  spawnedBy?: string;
  nickname?: string;
  role?: string;
  /** The file holds no copy of its past, which is in this rollout, before this ordinal. */
  base?: { rolloutId: string; end: number };
  /** The ordinal at which a subagent's own history starts. */
  ownFrom?: number;
};

const LONGEST_PATH = 4096;

export function idFrom(value: unknown): string | undefined {
  const text = textOf(value);
  return text && safeId(text);
}

/** A folder or an address, whole. */
export function placeFrom(value: unknown): string | undefined {
  const text = textOf(value);
  return text && text.length <= LONGEST_PATH ? structuredClone(text) : undefined;
}

export function countFrom(value: unknown): number | undefined {
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : undefined;
}

export function readHeader(payload: Fields, writtenAt: string | undefined): Header | undefined {
  const threadId = idFrom(payload.id);
  if (!threadId) return undefined;
  const spawn = fieldsOf(fieldsOf(fieldsOf(payload.source).subagent).thread_spawn);
  const base = fieldsOf(payload.history_base);
  const [rolloutId, end] = [idFrom(base.thread_id), countFrom(base.end_ordinal_exclusive)];
  const git = fieldsOf(payload.git);
  return {
    threadId,
    at: timeOf(payload.timestamp) ?? writtenAt,
    cwd: placeFrom(payload.cwd),
    repository: placeFrom(git.repository_url),
    branch: nameFrom(git.branch),
    forkedFrom: idFrom(payload.forked_from_id),
    spawnedBy: idFrom(spawn.parent_thread_id) ?? idFrom(payload.parent_thread_id),
    nickname: nameFrom(payload.agent_nickname ?? spawn.agent_nickname),
    role: nameFrom(payload.agent_role ?? spawn.agent_role),
    base: rolloutId && end !== undefined ? { rolloutId, end } : undefined,
    ownFrom: countFrom(payload.subagent_history_start_ordinal),
  };
}

/** A forked subagent has both pointers, and one edge. */
export const parentOf = ({ spawnedBy, forkedFrom }: Header): string | undefined => spawnedBy ?? forkedFrom;
