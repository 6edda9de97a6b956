import { excerpt } from "@/lib/contract/recording/excerpt";
import { onlyReads } from "@/lib/contract/shell/reads";
import { fileTarget } from "../acts/file-target";
import { commandExcerpt, commitsIn } from "../acts/shell";
import { toolEffect } from "../acts/tool-effect";
import { type Fields, fieldsOf, listOf, textOf } from "../fields";
import type { Call, Outcome, Purpose, TodoItem } from "../sessions/moments";
import { textIn } from "../texts";

/** A script of `codemode` acts only through the calls that its result lists. */
const CHANGES_NOTHING = new Set(["read", "grep", "find", "ls", "codemode", "tool_search", "question", "questionnaire"]);
const NOT_RUN =
  /^(?:Tool execution was blocked|Blocked by user|Dangerous command blocked|Tool \S+ not found|Tool call "\S+" was not executed|Skipped due to queued)/;
const ABORTED = /(?:^|\n)(?:Command|Operation) aborted$/;

/** Null for a call that changes nothing. */
export function purposeOf(tool: string, input: Fields, cwd: string | undefined): Purpose | null {
  if (tool === "bash" || tool === "powershell") {
    const command = textOf(input.command);
    if (!command || onlyReads(command)) return null;
    return { kind: "effect", action: "shell.run", target: commandExcerpt(command) };
  }
  if (tool === "write" || tool === "edit")
    return { kind: "effect", action: `file.${tool}`, target: fileTarget(textOf(input.path) ?? tool, cwd) || tool };
  if (tool === "todo") return { kind: "todo-list", items: [] };
  const act = CHANGES_NOTHING.has(tool) ? null : toolEffect(tool, input);
  return act && { kind: "effect", ...act };
}

export type Result = { outcome: Outcome; receipt?: string; commits: string[]; todos?: TodoItem[] };

/** `timed` says that this version of Pi times each call that it runs, so an error with no duration was never run. */
export function readResult(message: Fields, timed: boolean): Result {
  const text = textIn(message.content);
  const { todos } = fieldsOf(message.details);
  const wasRun = timed ? message.durationMs !== undefined : !NOT_RUN.test(text);
  const failure = ABORTED.test(text.slice(-30)) ? "unknown" : wasRun ? "failed" : "refused";
  const outcome = message.isError === true ? failure : "succeeded";
  return {
    outcome,
    receipt: outcome === "succeeded" || outcome === "failed" ? excerpt(text) || undefined : undefined,
    commits: commitsIn(text),
    todos: Array.isArray(todos)
      ? todos
          .map(fieldsOf)
          .map(({ text, done }) => ({ text: excerpt(textOf(text) ?? ""), status: done ? "completed" : "open" }))
      : undefined,
  };
}

export function answer(call: Call, { outcome, receipt, commits, todos }: Result): void {
  if (call.kind === "effect") {
    Object.assign(call, { outcome, receipt });
    if (call.action === "shell.run" && commits.length > 0) call.refs = commits;
  } else if (call.kind === "todo-list" && todos) {
    Object.assign(call, { outcome, items: todos });
  }
}

/** The calls that a tool made in its turn. Their outputs are not kept, so a commit shows only if the tool printed it. */
export function nestedCalls(message: Fields, key: string, cwd: string | undefined): Call[] {
  return listOf(fieldsOf(message.nestedCalls).calls).flatMap((value, index) => {
    const { name, arguments: input, status, error } = fieldsOf(value);
    const tool = textOf(name) ?? "";
    // Arguments that are too large are left out.
    const purpose = purposeOf(tool, input === undefined ? { command: tool } : fieldsOf(input), cwd);
    if (purpose?.kind !== "effect") return [];
    const receipt = excerpt(textOf(error) ?? "") || undefined;
    const failure = NOT_RUN.test(receipt ?? "") ? "refused" : "failed";
    const outcome = status === "ok" ? "succeeded" : status === "error" ? failure : "unknown";
    const refs = /\bgit\b.*\bcommit\b/.test(purpose.target) ? commitsIn(textIn(message.content)) : undefined;
    return [{ ...purpose, key: `${key}:${index}`, outcome, receipt, refs }];
  });
}
