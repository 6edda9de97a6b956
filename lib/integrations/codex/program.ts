import { keyOf } from "@/lib/contract/digest";
import { safeId } from "@/lib/contract/recording/ids";
import { commandExcerpt } from "@/lib/importers/acts/shell";
import { toolEffect } from "@/lib/importers/acts/tool-effect";
import { type Header, parentOf, readHeader } from "@/lib/importers/codex/header";
import { scriptCallId } from "@/lib/importers/codex/script-call-id";
import { type Fields, fieldsOf, textOf, timeOf } from "@/lib/importers/fields";
import { textIn } from "@/lib/importers/texts";
import type { Program } from "../agents/program";
import { firstRecord, lastRecord } from "../agents/transcript-ends";

export function headerOf(path: string | undefined): Header | undefined {
  const first = path ? firstRecord(path) : undefined;
  return first && readHeader(fieldsOf(first.payload), undefined);
}

/** A script's start and its end. */
const SCRIPT_RECORDS: unknown[] = ["custom_tool_call", "custom_tool_call_output"];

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

  // A local model may number its calls from one in every turn.
  callIdOf: ({ tool_use_id: id, turn_id: turn = "" }) =>
    id && (id.startsWith("exec-") ? safeId(id) : keyOf(safeId(turn), safeId(id))),

  aliasOf({ tool_name: tool = "", tool_input: input, transcript_path: path }) {
    const latest =
      path && lastRecord(path, '"custom_tool_call', (record) => SCRIPT_RECORDS.includes(itemOf(record).type));
    const { type, call_id: scriptId } = latest ? itemOf(latest) : fieldsOf(null);
    const command = tool === "Bash" && textOf(input.command);
    const target = command ? commandExcerpt(command) : toolEffect(tool, input)?.target;
    return type === SCRIPT_RECORDS[0] && typeof scriptId === "string" && target
      ? scriptCallId(safeId(scriptId), target)
      : undefined;
  },

  endingOf({ tool_name: tool, tool_response: response, tool_use_id: id = "", transcript_path: path }) {
    const { content = response, isError } = fieldsOf(response);
    const output = textIn(content);
    if (tool?.startsWith("mcp__")) return { outcome: isError ? "failed" : "succeeded", output };
    // The hook is not told a command's exit code.
    const ended = path && lastRecord(path, id, (record) => typeof itemOf(record).exit_code === "number");
    if (!ended) return { outcome: "untold", output };
    const code = itemOf(ended).exit_code as number;
    if (code === 0) return { outcome: "succeeded", output };
    return { outcome: code < 0 ? "unknown" : "failed", output: `Exit code ${code}\n${output}` };
  },
};
