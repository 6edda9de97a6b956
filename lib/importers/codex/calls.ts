import { excerpt } from "@/lib/contract/recording/excerpt";
import { onlyReads } from "@/lib/contract/shell/reads";
import { patchActs } from "../acts/patch-acts";
import { commandExcerpt } from "../acts/shell";
import { type Act, toolEffect } from "../acts/tool-effect";
import { type Fields, fieldsOf, listOf, textOf } from "../fields";
import { tryParse } from "../reading/try-parse";
import { nameFrom } from "../texts";
import { requestIn } from "./words";

export type Purpose =
  | { kind: "effects"; acts: Act[] }
  | { kind: "plan"; steps: { text: string; completed: boolean }[] }
  | { kind: "spawn"; task: string | undefined; role: string | undefined }
  /** Waits for more output from a command that is still running. */
  | { kind: "poll"; process: string }
  | { kind: "close"; agentId: string };

const SHELL_TOOLS = new Set(["exec_command", "shell", "shell_command", "local_shell", "container.exec"]);
const CHANGES_NOTHING = new Set(
  `followup_task grep_files request_permissions request_user_input resume_agent send_input send_message tool_search
  wait wait_agent web__run web_search`.split(/\s+/),
);

/** Null for a call that changes nothing. */
export function purposeOf(call: Fields, cwd: string | undefined): Purpose | null {
  const tool = call.type === "local_shell_call" ? "local_shell" : (textOf(call.name) ?? "unnamed");
  const server = /^mcp__(.+?)(?:__)?$/.exec(textOf(call.namespace)?.slice(0, 200) ?? "")?.[1];
  return purposeOfTool(tool, inputOf(call), cwd, server);
}

export function purposeOfTool(tool: string, input: Fields, cwd: string | undefined, server?: string): Purpose | null {
  if (CHANGES_NOTHING.has(tool)) return null;
  if (SHELL_TOOLS.has(tool)) return shell(commandIn(input), cwd);
  switch (tool) {
    case "apply_patch":
      return { kind: "effects", acts: patchActs(textOf(input.input) ?? "", cwd) };
    case "update_plan": {
      const steps = listOf(input.plan)
        .map(fieldsOf)
        .map(({ step, status }) => ({ text: excerpt(textOf(step) ?? ""), completed: status === "completed" }));
      return Array.isArray(input.plan) ? { kind: "plan", steps } : null;
    }
    case "spawn_agent":
      return { kind: "spawn", task: requestIn(input.message), role: nameFrom(input.agent_type) };
    case "close_agent":
      return { kind: "close", agentId: textOf(input.target) ?? textOf(input.id) ?? "" };
    default: {
      if (tool === "write_stdin" && !input.chars) return { kind: "poll", process: String(Number(input.session_id)) };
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
export function commandIn({ cmd, command, input }: Fields): string {
  const words = listOf(command).flatMap((word) => textOf(word) ?? []);
  const line = /^-(?:l?c|Command)$/.test(words.at(-2) ?? "") ? words.at(-1) : undefined;
  return textOf(cmd) ?? textOf(command) ?? textOf(input) ?? line ?? words.join(" ");
}

function shell(command: string, cwd: string | undefined): Purpose | null {
  if (command.startsWith("apply_patch")) return { kind: "effects", acts: patchActs(command, cwd) };
  if (onlyReads(command)) return null;
  return { kind: "effects", acts: [{ action: "shell.run", target: commandExcerpt(command) }] };
}
