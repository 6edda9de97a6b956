import { keyOf } from "@/lib/contract/digest";
import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import type { ObservationOf } from "@/lib/contract/recording/observations";
import { type Fields, fieldsOf, listOf, textOf } from "../fields";
import { fileTarget } from "../file-target";
import { commandExcerpt, commitsIn, onlyReads } from "../shell";
import { toolEffect } from "../tool-effect";

type Outcome = ObservationOf<"effect">["outcome"];

export type SpawnCall = {
  kind: "spawn";
  name: string | undefined;
  agentType: string | undefined;
  promptDigest: string;
  agentId?: string;
  /** It went on in the background, so its result is not its return. */
  launched?: boolean;
};

type Purpose =
  | { kind: "effect"; action: string; target: string; receipt?: string; refs?: string[] }
  | { kind: "todo-list"; items: { text: string; completed: boolean }[] }
  | { kind: "task-create"; subject: string; taskId?: string }
  | { kind: "task-update"; taskId: string; status: string }
  | SpawnCall;

/** A tool call that matters to a lineage, with what its result said. */
export type Call = Purpose & { id: string; key: string; outcome: Outcome; answeredAt?: string };

const CHANGES_NOTHING = new Set(
  `AgentOutputTool AskUserQuestion BashOutput CronList EnterPlanMode ExitPlanMode exit_plan_mode Glob Grep LS LSP
  ListMcpResourcesTool NotebookRead Read ReadMcpResourceTool Skill SlashCommand StructuredOutput TaskGet TaskList
  TaskOutput TodoRead ToolSearch WebFetch WebSearch`.split(/\s+/),
);
const REFUSED =
  /^(?:<tool_use_error>)?(?:The user doesn't want to|User rejected|Permission (?:to use|for this) .*denied)/s;

/** Null for a call that changes nothing. */
export function purposeOf(tool: string, input: Fields, cwd: string | undefined): Purpose | null {
  switch (tool) {
    case "Bash":
    case "PowerShell": {
      const command = textOf(input.command);
      return !command || onlyReads(command)
        ? null
        : { kind: "effect", action: "shell.run", target: commandExcerpt(command) };
    }
    case "Write":
    case "Edit":
    case "MultiEdit":
    case "NotebookEdit": {
      const path = textOf(input.file_path) ?? textOf(input.notebook_path) ?? tool;
      const target = fileTarget(path, cwd);
      return { kind: "effect", action: tool === "Write" ? "file.write" : "file.edit", target };
    }
    case "TodoWrite": {
      if (!Array.isArray(input.todos)) return null;
      const items = input.todos.map(fieldsOf).map((todo) => ({
        text: excerpt(textOf(todo.content) ?? ""),
        completed: todo.status === "completed",
      }));
      return { kind: "todo-list", items };
    }
    case "TaskCreate": {
      const subject = excerpt(textOf(input.subject) ?? "");
      return subject ? { kind: "task-create", subject } : null;
    }
    case "TaskUpdate": {
      const [taskId, status] = [idOf(input.taskId), textOf(input.status)];
      return taskId && status ? { kind: "task-update", taskId, status } : null;
    }
    case "Task":
    case "Agent":
      return {
        kind: "spawn",
        name: nameFrom(input.description) ?? nameFrom(input.prompt),
        agentType: nameFrom(input.subagent_type),
        promptDigest: digestOfPrompt(textOf(input.prompt) ?? ""),
      };
    default: {
      const act = CHANGES_NOTHING.has(tool) ? null : toolEffect(tool, input);
      return act && { kind: "effect", ...act };
    }
  }
}

/** What is kept of a result. It is read without its call, which may stand later in an untidy file. */
export type Result = {
  outcome: Outcome;
  at: string | undefined;
  output: string;
  commits: string[];
  taskId: string | undefined;
  agentId: string | undefined;
  launched: boolean;
};

export function readResult(block: Fields, details: Fields, at: string | undefined): Result {
  const text = textIn(block.content);
  const failed = block.is_error === true || details.success === false;
  const commit = textOf(fieldsOf(fieldsOf(details.gitOperation).commit).sha);
  return {
    outcome: !failed ? "succeeded" : REFUSED.test(text.slice(0, 500)) ? "refused" : "failed",
    at,
    output: excerpt(text.slice(0, 1000).replace(/<\/?tool_use_error>| Here's the result of running[^]*/g, "")),
    commits: [
      ...new Set([...(commit ? [excerpt(commit)] : []), ...commitsIn(text).filter((sha) => !commit?.startsWith(sha))]),
    ],
    taskId: idOf(fieldsOf(details.task).id) ?? structuredClone(/^Task #(\w{1,40}) created/.exec(text)?.[1]),
    agentId: textOf(details.agentId) ?? structuredClone(/\bagentId: ([\w-]{1,100})/.exec(text)?.[1]),
    launched: details.status === "async_launched" || text.startsWith("Async agent launched"),
  };
}

export function answer(call: Call, result: Result): void {
  call.outcome = result.outcome;
  call.answeredAt = result.at;
  if (call.kind === "effect") {
    call.receipt = result.outcome === "refused" ? undefined : result.output || undefined;
    if (result.commits.length > 0 && call.action === "shell.run") call.refs = result.commits;
  } else if (call.kind === "task-create") {
    call.taskId = result.taskId;
  } else if (call.kind === "spawn") {
    call.agentId = result.agentId ?? call.agentId;
    call.launched = result.launched;
  }
}

/** A message's content is a string, or blocks. */
export function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  return listOf(content)
    .flatMap((block) => textOf(fieldsOf(block).text) ?? [])
    .join("\n");
}

export function digestOfPrompt(prompt: string): string {
  return keyOf(prompt.trim().slice(0, 4000).toWellFormed());
}

export function nameFrom(value: unknown): string | undefined {
  return excerpt(textOf(value) ?? "", EXCERPT.name) || undefined;
}

function idOf(value: unknown): string | undefined {
  return typeof value === "number" ? String(value) : textOf(value);
}
