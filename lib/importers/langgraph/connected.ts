// What a history shows of a graph that runs with `stemma/langgraph`.
import { unique } from "@/lib/contract/lists";
import { MAX_CONNECTED_LABELS } from "@/lib/contract/recording/observations";
import { THREAD_LABEL, threadLabelOf } from "@/lib/runtimes/traces";
import { isUuid } from "../sessions/session-id";
import type { Checkpoint } from "./checkpoint";

/** One answer from the gate shows that a tool is gated, also where it threw or was never answered. */
export function gatedActionsIn(checkpoints: Checkpoint[]): Set<string> {
  return new Set(
    checkpoints.flatMap(({ answers, finished = [] }) =>
      answers.concat(finished).flatMap(({ onRecord, action }) => (onRecord ? action : [])),
    ),
  );
}

/** The labels that the thread's conversation may have been opened with. */
export function connectedLabelsOf(checkpoints: Checkpoint[]): string[] {
  const threadId = checkpoints.at(-1)?.givenThreadId;
  if (threadId === undefined) return [];
  const openings = unique(checkpoints.flatMap(({ namespace, opening }) => (!namespace && opening ? opening : [])));
  // The thread's id alone counts only where it is unlikely to be another program's too.
  const idIsEnough = openings.length === 0 || isUuid(threadId) || gatedActionsIn(checkpoints).size > 0;
  return [...(idIsEnough ? [undefined] : []), ...openings]
    .slice(0, MAX_CONNECTED_LABELS)
    .map((opening) => `${THREAD_LABEL}:${threadLabelOf(threadId, opening)}`);
}
