// A workflow's agents have no call of their own. Their transcripts lie in the run's folder, beside its journal.
import { fieldsOf, textOf } from "../fields";

/** What a journal says of one agent. `returned` is undefined while it is at work. */
export type Journalled = { file: string; returned: boolean | undefined };

const RETURNED = new Map<unknown, boolean | undefined>([
  ["started", undefined],
  ["result", true],
  ["failed", false],
]);

export function journalLine(record: unknown): { agentId: string; returned: boolean | undefined } | undefined {
  const { type, key, agentId, sessionId } = fieldsOf(record);
  const isLine = RETURNED.has(type) && textOf(key) && typeof agentId === "string" && sessionId === undefined;
  return isLine ? { agentId, returned: RETURNED.get(type) } : undefined;
}

export function runOf(files: string[]): string | undefined {
  return files.map((file) => /(?:^|[/\\])(wf_[\w-]+)[/\\][^/\\]+$/.exec(file)?.[1]).find(Boolean);
}
