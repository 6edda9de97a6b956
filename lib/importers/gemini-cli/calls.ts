import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import { onlyReads } from "@/lib/contract/shell/reads";
import { fileTarget } from "../acts/file-target";
import { commandExcerpt, commitsIn } from "../acts/shell";
import { toolEffect } from "../acts/tool-effect";
import { type Fields, fieldsOf, textOf, timeOf } from "../fields";
import type { Call, Outcome, Purpose, TodoItem } from "../sessions/moments";

const CHANGES_NOTHING = new Set(
  `activate_skill ask_user complete_task enter_plan_mode exit_plan_mode glob google_web_search grep_search
  tracker_add_dependency tracker_get_task tracker_list_tasks tracker_visualize update_topic web_fetch`.split(/\s+/),
);
/** Older versions have a tool for each built-in subagent, or `delegate_to_agent`. */
const SPAWNS = new Set(["invoke_agent", "delegate_to_agent", "generalist", "codebase_investigator", "cli_help"]);
const NOT_RUN =
  /^(?:\[Operation Cancelled\] Reason: User (?:denied|did not allow)|Tool execution (?:blocked|(?:for "[^"]*" )?denied by policy)|Tool "[^"]*" not found)/;

/** Null for a call that changes nothing. */
export function purposeOf(tool: string, input: Fields, cwd: string | undefined): Purpose | null {
  switch (tool) {
    case "run_shell_command": {
      const command = textOf(input.command);
      if (!command || onlyReads(command)) return null;
      return { kind: "effect", action: "shell.run", target: commandExcerpt(command) };
    }
    case "write_file":
    case "replace": {
      const target = fileTarget(textOf(input.file_path) ?? tool, cwd) || tool;
      return { kind: "effect", action: tool === "replace" ? "file.edit" : "file.write", target };
    }
    case "write_todos":
      return Array.isArray(input.todos) ? { kind: "todo-list", items: input.todos.map(itemOf) } : null;
    case "tracker_create_task":
      return { kind: "task", text: wordsOf(input.title), open: true };
    case "tracker_update_task":
      return input.status ? { kind: "task", id: textOf(input.id), open: input.status !== "closed" } : null;
  }
  if (SPAWNS.has(tool)) {
    const asked = wordsOf(input.prompt ?? input.request ?? input.objective ?? input.question);
    return { kind: "spawn", agent: wordsOf(input.agent_name ?? tool, EXCERPT.name), asked };
  }
  const act = CHANGES_NOTHING.has(tool) ? null : toolEffect(tool, input);
  return act && { kind: "effect", ...act };
}

function itemOf(todo: unknown): TodoItem {
  const { description, status } = fieldsOf(todo);
  const text = wordsOf(description) ?? "";
  return { text, status: status === "completed" ? status : status === "cancelled" ? "dropped" : "open" };
}

/** Takes in how a call ended, from its record in `toolCalls`. */
export function answer(call: Call, record: Fields): void {
  const text = responseTo(record);
  call.outcome = outcomeOf(record.status, text);
  if (call.kind === "effect") {
    if (call.outcome === "refused" || call.outcome === "unknown") return;
    if (call.action !== "shell.run") {
      call.receipt = wordsOf(text.slice(0, 1000).replace(/ Here is the updated code:[^]*/, ""));
      return;
    }
    const { output, exitCode } = shellResult(text);
    const commits = commitsIn(output);
    if (exitCode) call.outcome = "failed";
    call.receipt = wordsOf(exitCode ? `Exit code ${exitCode}. ${output}` : output);
    if (commits.length > 0) call.refs = commits;
  } else if (call.kind === "task") {
    call.id ??= wordsOf(/^Created task (\w{1,40}):/.exec(text)?.[1]);
  } else if (call.kind === "spawn") {
    const agentId = textOf(record.agentId);
    call.agentId = agentId && safeId(agentId);
    if (record.status !== "cancelled" && call.outcome === "unknown") return;
    call.returned = call.outcome === "succeeded" && !/^Termination Reason: (?!GOAL)/m.test(text.slice(0, 300));
    call.endedAt = timeOf(record.timestamp);
  }
}

function outcomeOf(status: unknown, text: string): Outcome {
  if (status === "success") return "succeeded";
  if (NOT_RUN.test(text)) return "refused";
  return status === "error" ? "failed" : "unknown";
}

/** A result can hold the responses to all the calls that ran together. */
function responseTo({ id, result }: Fields): string {
  if (typeof result === "string") return result;
  const responses = [result].flat().map((part) => fieldsOf(fieldsOf(part).functionResponse));
  const { error, output } = fieldsOf((responses.find((response) => response.id === id) ?? responses[0])?.response);
  return textOf(error) ?? textOf(output) ?? "";
}

/** A command that fails is still a `success`. Its output is wrapped in labelled lines, which give its exit code. */
function shellResult(text: string): { output: string; exitCode: number } {
  const label = /^(?:Output|Stdout): (?:\(empty\))?/m.exec(text);
  const body = label ? text.slice(label.index + label[0].length) : text;
  const tail = body.slice(-400);
  const labels =
    /(?:\n(?:(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): .*|<\/untrusted_context>))+$/.exec(tail);
  return {
    output: body.slice(0, body.length - (labels?.[0].length ?? 0)),
    exitCode: Number(/\nExit Code: (-?\d+)/.exec(labels?.[0] ?? "")?.[1] ?? 0),
  };
}

export function wordsOf(value: unknown, length: number = EXCERPT.text): string | undefined {
  return excerpt(textOf(value) ?? "", length) || undefined;
}
