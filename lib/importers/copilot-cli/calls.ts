import type { ObservationOf } from "@/lib/contract/recording/observations";
import { onlyReads } from "@/lib/contract/shell/reads";
import { fileTarget } from "../acts/file-target";
import { patchActs } from "../acts/patch-acts";
import { commandExcerpt, commitsIn } from "../acts/shell";
import { type Act, toolEffect } from "../acts/tool-effect";
import { type Fields, fieldsOf, textOf } from "../fields";
import { excerptOf } from "../texts";
import { type TodoChange, todoChangesIn } from "./todo-sql";

export type Purpose =
  | { kind: "effects"; acts: Act[]; isShell?: boolean }
  | { kind: "todos"; changes: TodoChange[] }
  | { kind: "task"; asked: string | undefined }
  /** Asks for more output from a command that is still running. */
  | { kind: "poll"; shell: string };

export type Result = Pick<ObservationOf<"effect">, "outcome" | "receipt" | "refs"> & {
  /** The shell in which the command was still running when the call returned. */
  shell?: string;
};

const CHANGES_NOTHING = new Set(
  `ask_user exit_plan_mode glob grep report_intent rg session_store_sql show_file skill stop_bash stop_powershell
  task_complete think tool_search_tool web_fetch web_search write_agent`.split(/\s+/),
);
const FILE_ACTIONS = new Map([
  ["create", "file.write"],
  ["edit", "file.edit"],
  ["str_replace", "file.edit"],
  ["insert", "file.edit"],
]);
/** A shell's output ends with a line such as `<shellId: 1 completed with exit code 3>`. */
const STATUS = /<[^<>]*(?:shellId|exit code)[^<>]*>\s*$/;

/** What a `tool.execution_start` is for. Null if it changes nothing. */
export function purposeOf(call: Fields, cwd: string | undefined): Purpose | null {
  const input = fieldsOf(call.arguments);
  const [server, serverTool] = [textOf(call.mcpServerName), textOf(call.mcpToolName)];
  const name = server && serverTool ? `mcp__${server}__${serverTool}` : (textOf(call.toolName) ?? "unnamed");
  const tool = name === "str_replace_editor" ? (textOf(input.command) ?? name) : name;
  if (CHANGES_NOTHING.has(tool)) return null;
  const action = FILE_ACTIONS.get(tool);
  if (action)
    return { kind: "effects", acts: [{ action, target: fileTarget(textOf(input.path) ?? "", cwd) || "a file" }] };
  switch (tool) {
    case "bash":
    case "powershell": {
      const command = textOf(input.command) ?? "";
      if (onlyReads(command)) return null;
      const target = commandExcerpt(command) || "a command";
      return { kind: "effects", acts: [{ action: "shell.run", target }], isShell: true };
    }
    case "read_bash":
    case "read_powershell":
      return { kind: "poll", shell: excerptOf(input.shellId) ?? "" };
    case "apply_patch":
      return { kind: "effects", acts: patchActs(textOf(call.arguments) ?? textOf(input.input) ?? "", cwd) };
    case "sql":
      return { kind: "todos", changes: todoChangesIn(textOf(input.query) ?? "") };
    case "task":
      return { kind: "task", asked: excerptOf(input.prompt) };
    default: {
      const act = toolEffect(tool, input);
      return act && { kind: "effects", acts: [act] };
    }
  }
}

/** What a `tool.execution_complete` says of its call. */
export function resultOf({ success, result, error, shellExecution }: Fields, purpose: Purpose): Result {
  if (success === false) {
    const { code, message } = fieldsOf(error);
    if (code === "rejected" || code === "denied") return { outcome: "refused" };
    return { outcome: "failed", receipt: excerptOf(message) };
  }
  const text = textOf(fieldsOf(result).content) ?? "";
  if (purpose.kind !== "poll" && !(purpose.kind === "effects" && purpose.isShell))
    return { outcome: "succeeded", receipt: excerptOf(text) };

  // A command counts as a success whatever its exit code.
  const status = STATUS.exec(text.slice(-500))?.[0] ?? "";
  const output = text.slice(0, text.length - status.length);
  const stated = fieldsOf(shellExecution).exitCode ?? /exit code (-?\d+)/.exec(status)?.[1];
  const commits = commitsIn(output);
  const refs = commits.length > 0 ? commits : undefined;
  const shell = stated === undefined ? excerptOf(/shellId: ([^\s>]+)/.exec(status)?.[1]) : undefined;
  return shell ? { outcome: "unknown", refs, shell } : { ...exitOf(stated, output), refs };
}

export function exitOf(code: unknown, output = ""): Result {
  const number = typeof code === "number" || typeof code === "string" ? Number(code) : 0;
  if (!number) return { outcome: "succeeded", receipt: excerptOf(output) };
  return { outcome: "failed", receipt: excerptOf(`Exit code ${number}. ${output.slice(0, 1000)}`) };
}
