import { safeId } from "@/lib/contract/recording/ids";
import { type Header, parentOf, readHeader } from "@/lib/importers/codex/header";
import { type Fields, fieldsOf, timeOf } from "@/lib/importers/fields";
import { textIn } from "@/lib/importers/texts";
import type { Program } from "../agents/program";
import { firstRecord, lastRecord } from "../agents/transcript-ends";

export function headerOf(path: string | undefined): Header | undefined {
  const first = path ? firstRecord(path) : undefined;
  return first && readHeader(fieldsOf(first.payload), undefined);
}

/** What `timeout` exits with. A code above 128 is a signal's. */
const TIMED_OUT = 124;

const itemOf = ({ payload }: Fields): Fields => fieldsOf(fieldsOf(payload).item ?? payload);

export const codexProgram: Program = {
  name: "codex",
  title: "Codex",

  subagent: (_, agentId) => ({ session: safeId(agentId), transcriptId: safeId(agentId) }),

  parentOf({ transcript_path: path }) {
    const header = headerOf(path);
    return header && parentOf(header);
  },

  // The record is there before the hook runs.
  beforeCompaction(path) {
    const at = timeOf(lastRecord(path, '"compacted"', ({ type }) => type === "compacted")?.timestamp);
    return at && new Date(Date.parse(at) - 1).toISOString();
  },

  endingOf({ tool_name: tool, tool_response: response, tool_use_id: id = "", transcript_path: path }) {
    const { content = response, isError } = fieldsOf(response);
    const output = textIn(content);
    if (tool?.startsWith("mcp__")) return { outcome: isError ? "failed" : "succeeded", output };
    // The hook is not told a command's exit code.
    const ended = path && lastRecord(path, id, (record) => typeof itemOf(record).exit_code === "number");
    if (!ended) return { outcome: "untold", output };
    const code = itemOf(ended).exit_code as number;
    return {
      outcome: code === 0 ? "succeeded" : code < 0 || code === TIMED_OUT || code > 128 ? "unknown" : "failed",
      output,
    };
  },
};
