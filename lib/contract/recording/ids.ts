import { keyOf } from "../digest";
import { ID_SHAPE } from "../id-shape";
import { excerpt } from "./excerpt";

/** A source's own id as a session id, a transcript id or a key: unchanged if it is fit for that, else its digest. */
export function safeId(sourceId: string): string {
  return ID_SHAPE.test(sourceId) ? sourceId : keyOf(sourceId.toWellFormed());
}

/** A subagent that has no id outside its parent's session. */
export function subagentSession(parentSession: string, agentId: string): string {
  return safeId(`${parentSession}@${agentId}`);
}

/** A tool's name as an action, such as `tool.issue_refund`. */
export function actionOf(...parts: string[]): string {
  return parts.map((part) => excerpt(part, 60).replace(/[^\w-]+/g, "-") || "unnamed").join(".");
}

/** A commit's trailer only names a session. It is no sign that the session is at work, and it can name any lineage's. */
export const TRAILER = { source: "git", action: "git.commit" } as const;

/** A merge that git's hook has reported. Its target begins with the name of the branch that was merged. */
export const MERGE_ACTION = "git.merge";
