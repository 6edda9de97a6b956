import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import type { ObservationOf } from "@/lib/contract/recording/observations";
import { type Fields, fieldsOf, listOf, textOf } from "../fields";
import { fileTarget } from "../file-target";
import { tryParse } from "../reading/try-parse";
import { commandExcerpt, commitsIn, onlyReads } from "../shell";
import { type Act, toolEffect } from "../tool-effect";

export type Purpose =
  | { kind: "effects"; acts: Act[] }
  | { kind: "plan"; steps: { text: string; completed: boolean }[] }
  | { kind: "spawn"; task: string | undefined; role: string | undefined }
  /** Waits for more output from a command that is still running. */
  | { kind: "poll"; process: string }
  | { kind: "close"; agentId: string };

export type Result = {
  outcome: ObservationOf<"effect">["outcome"];
  output: string;
  commits: string[];
  /** The command had not finished when the call returned. */
  process?: string;
  agentId?: string;
  nickname?: string;
};

const SHELL_TOOLS = new Set(["exec_command", "shell", "shell_command", "local_shell", "container.exec"]);
const CHANGES_NOTHING = new Set(
  `followup_task grep_files request_permissions request_user_input resume_agent send_input send_message tool_search
  wait wait_agent web_search`.split(/\s+/),
);
const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)$/gm;
const FILES_PER_PATCH = 100;
const REFUSED = /^(?:exec command |patch )?rejected(?: by user|:)|^\w+ failed.{0,80}rejected by user/;
const FAILED = /^(?:aborted|failed to |apply_patch verification failed|execution error|unsupported call|\w+ failed)/;

/** Null for a call that changes nothing. */
export function purposeOf(call: Fields, cwd: string | undefined): Purpose | null {
  const tool = call.type === "local_shell_call" ? "local_shell" : (textOf(call.name) ?? "unnamed");
  const input = inputOf(call);
  if (CHANGES_NOTHING.has(tool)) return null;
  if (SHELL_TOOLS.has(tool)) return shell(commandIn(input), cwd);
  switch (tool) {
    case "apply_patch":
      return patch(textOf(input.input) ?? "", cwd);
    case "update_plan": {
      const steps = listOf(input.plan)
        .map(fieldsOf)
        .map(({ step, status }) => ({ text: excerpt(textOf(step) ?? ""), completed: status === "completed" }));
      return Array.isArray(input.plan) ? { kind: "plan", steps } : null;
    }
    case "spawn_agent":
      return { kind: "spawn", task: nameFrom(input.message), role: nameFrom(input.agent_type) };
    case "close_agent":
      return { kind: "close", agentId: textOf(input.target) ?? textOf(input.id) ?? "" };
    default: {
      if (tool === "write_stdin" && !input.chars) return { kind: "poll", process: String(Number(input.session_id)) };
      const server = /^mcp__(.+?)(?:__)?$/.exec(textOf(call.namespace)?.slice(0, 200) ?? "")?.[1];
      const act = toolEffect(server ? `mcp__${server}__${tool}` : tool, input);
      return act && { kind: "effects", acts: [act] };
    }
  }
}

function inputOf({ arguments: json, input, action }: Fields): Fields {
  if (typeof json !== "string") return typeof input === "string" ? { input } : fieldsOf(json ?? action);
  return fieldsOf(tryParse(json) ?? { input: json });
}

/** A command is a line, or a program with its arguments, which is usually a shell with a line. */
function commandIn({ cmd, command, input }: Fields): string {
  const words = listOf(command).flatMap((word) => textOf(word) ?? []);
  const line = /^-(?:l?c|Command)$/.test(words.at(-2) ?? "") ? words.at(-1) : undefined;
  return textOf(cmd) ?? textOf(command) ?? textOf(input) ?? line ?? words.join(" ");
}

function shell(command: string, cwd: string | undefined): Purpose | null {
  if (command.startsWith("apply_patch")) return patch(command, cwd);
  if (onlyReads(command)) return null;
  return { kind: "effects", acts: [{ action: "shell.run", target: commandExcerpt(command) }] };
}

function patch(text: string, cwd: string | undefined): Purpose {
  const acts = [...text.matchAll(PATCHED_FILE)].slice(0, FILES_PER_PATCH).map(([, change, path = ""]) => ({
    action: change === "Add" ? "file.write" : change === "Delete" ? "file.delete" : "file.edit",
    target: fileTarget(path, cwd) || "a file",
  }));
  return { kind: "effects", acts: acts.length > 0 ? acts : [{ action: "file.edit", target: "a patch" }] };
}

/** An output is plain text, JSON with an exit code, or a few lines of status and then "Output:". */
export function readResult(raw: unknown): Result {
  const text = textIn(raw);
  const json = fieldsOf(text.startsWith("{") ? tryParse(text) : undefined);
  const status = /^(?:Chunk ID|Exit code|Wall time):[^]{0,300}?\nOutput:\n?/.exec(text)?.[0] ?? "";
  const output = typeof json.output === "string" ? json.output : text.slice(status.length);
  const stated = fieldsOf(json.metadata).exit_code;
  const code = typeof stated === "number" ? stated : Number(/(?:Exit code:|with code) (-?\d+)/.exec(status)?.[1] ?? 0);
  const start = text.slice(0, 200);
  return {
    outcome: REFUSED.test(start) ? "refused" : code !== 0 || FAILED.test(start) ? "failed" : "succeeded",
    output: excerpt(code === 0 ? output : `Exit code ${code}. ${output.slice(0, 1000)}`),
    commits: commitsIn(output),
    process: structuredClone(/running with session ID (\d+)/.exec(status)?.[1]),
    agentId: textOf(json.agent_id),
    nickname: nameFrom(json.nickname),
  };
}

/** Content is a string, or blocks. */
export function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  return listOf(content)
    .flatMap((block) => textOf(fieldsOf(block).text) ?? [])
    .join("\n");
}

export function nameFrom(value: unknown): string | undefined {
  return excerpt(textOf(value) ?? "", EXCERPT.name) || undefined;
}
