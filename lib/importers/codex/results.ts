import { excerpt } from "@/lib/contract/recording/excerpt";
import type { ObservationOf } from "@/lib/contract/recording/observations";
import { commitsIn } from "../acts/shell";
import { fieldsOf, textOf } from "../fields";
import { tryParse } from "../reading/try-parse";
import { nameFrom, textIn } from "../texts";

export type Result = {
  outcome: ObservationOf<"effect">["outcome"];
  output: string;
  commits: string[];
  /** The command had not finished when the call returned. */
  process?: string;
  /** The same, for a script. */
  cell?: string;
  agentId?: string;
  nickname?: string;
};

/** How Codex says that a person, a rule, a hook or its own reviewer stopped a call before it ran. */
const REFUSALS = [
  /^(?:exec command |patch |`[^]*` )?rejected(?: by (?:user|configuration)|:)/,
  /^\w+ failed[^]*?(?:rejected by user|\bRejected\(\\?")/,
  /^(?:Command|Tool call) blocked by \w+ hook/,
  /^approval policy is \w+; reject/,
  /^(?:This action was rejected due to|[Aa]utomatic approval review denied)/,
  /^(?:\[\{"type":"text","text":")?(?:user (?:cancelled|rejected) MCP tool call|MCP tool call (?:blocked|cancelled|requires approval))/,
];
/** Codex's own note for a call that was interrupted, which may or may not have done its work. */
const CANCELLED = /^(?:Wall time: .*\n)?aborted(?: by user.*)?$|^Script terminated/;
const FAILED =
  /^(?:aborted|failed to |apply_patch verification failed|execution error|unsupported call|\w+ failed|Script failed)/;
const STATUS = /^(?:Chunk ID:|Exit code:|Wall time:|Process (?:exited|running) |Script \w+)[^]{0,300}?\nOutput:\n?/;
const STATUS_AFTER_COMMAND = new RegExp(STATUS.source, "m");
const SCRIPT_ERROR = "Script error:\n";
const LONGEST_NOTE = 4000;

/** An output is plain text, JSON with an exit code, or a few lines of status and then "Output:". */
export function readResult(raw: unknown): Result {
  const text = withoutCommand(textIn(fieldsOf(raw).content ?? raw));
  const json = fieldsOf(text.startsWith("{") ? tryParse(text) : undefined);
  const status = STATUS.exec(text)?.[0] ?? "";
  const output = typeof json.output === "string" ? json.output : text.slice(status.length);
  const stated = fieldsOf(json.metadata).exit_code ?? /(?:Exit code:|with code) (-?\d+)/.exec(status)?.[1];
  const process = /running with session ID (\d+)/.exec(status)?.[1];
  const result = exited(output, Number(stated) || 0);
  return {
    ...result,
    // What a command printed is its own words, whatever they are.
    outcome: (stated === undefined && !process && outcomeInWords(text, status, output)) || result.outcome,
    process: structuredClone(process),
    cell: structuredClone(/^Script running with cell ID (\S+)/.exec(status)?.[1]),
    agentId: textOf(json.agent_id),
    nickname: nameFrom(json.nickname),
  };
}

export function exited(output: string, code: number): Result {
  return {
    outcome: code === 0 ? "succeeded" : "failed",
    output: excerpt(code === 0 ? output : `Exit code ${code}. ${output.slice(0, 1000)}`),
    commits: commitsIn(output),
  };
}

/** Some versions repeat the command, which may have many lines, before the status. */
function withoutCommand(text: string): string {
  return text.startsWith("Command: ") ? text.slice(STATUS_AFTER_COMMAND.exec(text)?.index ?? 0) : text;
}

function outcomeInWords(text: string, status: string, output: string): Result["outcome"] | undefined {
  const start = text.slice(0, 200);
  const note = (status.startsWith("Script") ? errorOfScript(status, output) : output).slice(0, LONGEST_NOTE);
  if (REFUSALS.some((refusal) => refusal.test(note))) return "refused";
  return CANCELLED.test(start) ? "unknown" : FAILED.test(start) ? "failed" : undefined;
}

function errorOfScript(status: string, output: string): string {
  const at = status.startsWith("Script failed") ? output.lastIndexOf(SCRIPT_ERROR) : -1;
  return at === -1 ? "" : output.slice(at + SCRIPT_ERROR.length);
}
