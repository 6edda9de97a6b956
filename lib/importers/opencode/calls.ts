import { EXCERPT } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import type { ObservationOf } from "@/lib/contract/recording/observations";
import { onlyReads } from "@/lib/contract/shell/reads";
import { fileTarget } from "../acts/file-target";
import { patchActs } from "../acts/patch-acts";
import { commandExcerpt, commitsIn } from "../acts/shell";
import { type Act, toolEffect } from "../acts/tool-effect";
import { type Fields, fieldsOf, listOf, textOf } from "../fields";
import { excerptOf } from "../texts";

type Result = Pick<ObservationOf<"effect">, "outcome" | "receipt" | "refs">;

export type Todo = { text: string; completed: boolean; cancelled: boolean };

export type Task = {
  kind: "task";
  session: string;
  name: string | undefined;
  asked: string | undefined;
  agent: string | undefined;
  /** Undefined while it runs. */
  returned: boolean | undefined;
};

export type Call = { kind: "effects"; acts: Act[]; result: Result } | { kind: "todos"; todos: Todo[] } | Task;

const CHANGES_NOTHING = new Set(
  "batch codesearch glob grep invalid lsp plan_enter plan_exit question skill todoread webfetch websearch".split(" "),
);
const REFUSED = /^(?:Error: )?The user (?:rejected permission|has specified a rule which prevents)/;

/** What a part of type `tool` did. Null if it changes nothing. */
export function callOf(part: Fields, cwd: string | undefined): Call | null {
  const tool = textOf(part.tool) ?? "unnamed";
  const state = fieldsOf(part.state);
  const input = fieldsOf(state.input);
  // A pending call has no arguments yet.
  if (CHANGES_NOTHING.has(tool) || state.status === "pending") return null;
  if (tool === "task") return taskOf(state, input);
  if (tool === "todowrite")
    return state.status === "completed" && Array.isArray(input.todos) ? { kind: "todos", todos: todosIn(input) } : null;
  const acts = actsOf(tool, input, cwd);
  return acts.length > 0 ? { kind: "effects", acts, result: resultOf(state, tool === "bash") } : null;
}

function actsOf(tool: string, input: Fields, cwd: string | undefined): Act[] {
  const onFile = (action: string): Act[] => [
    { action, target: fileTarget(textOf(input.filePath) ?? "", cwd) || "a file" },
  ];
  switch (tool) {
    case "bash": {
      const command = textOf(input.command) ?? "";
      return onlyReads(command) ? [] : [{ action: "shell.run", target: commandExcerpt(command) || "a command" }];
    }
    case "write":
      return onFile("file.write");
    case "edit":
    case "multiedit":
      return onFile("file.edit");
    case "apply_patch":
    case "patch":
      return patchActs(textOf(input.patchText) ?? "", cwd);
    default: {
      const act = toolEffect(tool, input);
      return act ? [act] : [];
    }
  }
}

function resultOf({ status, output, error, metadata }: Fields, isShell: boolean): Result {
  if (status === "error") {
    const reason = textOf(error) ?? "";
    if (REFUSED.test(reason)) return { outcome: "refused" };
    return reason === "Tool execution aborted"
      ? { outcome: "unknown" }
      : { outcome: "failed", receipt: excerptOf(reason) };
  }
  if (status !== "completed") return { outcome: "unknown" };
  const text = textOf(output) ?? "";
  if (!isShell) return { outcome: "succeeded", receipt: excerptOf(text) };
  // A command counts as completed whatever its exit code, which is null if it was killed.
  const { exit = 0 } = fieldsOf(metadata);
  const commits = commitsIn(text);
  return {
    outcome: exit === 0 ? "succeeded" : "failed",
    receipt: excerptOf(typeof exit === "number" && exit !== 0 ? `Exit code ${exit}. ${text.slice(0, 1000)}` : text),
    refs: commits.length > 0 ? commits : undefined,
  };
}

function todosIn({ todos }: Fields): Todo[] {
  return listOf(todos)
    .map(fieldsOf)
    .map(({ content, status }) => ({
      text: excerptOf(content) ?? "",
      completed: status === "completed",
      cancelled: status === "cancelled",
    }));
}

function taskOf({ status, metadata }: Fields, input: Fields): Task | null {
  const { sessionId, background } = fieldsOf(metadata);
  const session = textOf(sessionId);
  if (!session) return null;
  return {
    kind: "task",
    session: safeId(session),
    name: excerptOf(input.description, EXCERPT.name),
    asked: excerptOf(input.prompt),
    agent: excerptOf(input.subagent_type, EXCERPT.name),
    returned: status === "error" ? false : (status === "completed" && !background) || undefined,
  };
}
