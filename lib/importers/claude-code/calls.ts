import { keyOf } from "@/lib/contract/digest";
import { excerpt } from "@/lib/contract/recording/excerpt";
import { onlyReads } from "@/lib/contract/shell/reads";
import { commandExcerpt, commitsIn } from "../acts/shell";
import { toolEffect } from "../acts/tool-effect";
import { type Fields, fieldsOf, textOf } from "../fields";
import { nameFrom } from "../texts";
import { type Outcome, outcomeOf } from "./outcome";
import { requestIn } from "./requests";

export type SpawnCall = {
  kind: "spawn";
  name: string | undefined;
  agentType: string | undefined;
  promptDigest: string;
  /** What tasks and messages call it. */
  handle: string | undefined;
  asked: string | undefined;
  agentId?: string;
  /** It went on in the background, so its result is not its return. */
  launched?: boolean;
};

type Purpose =
  /** If `isPath`, the target is a file's whole path, which is shortened once the session's folder is known. */
  | { kind: "effect"; action: string; target: string; isPath?: boolean; receipt?: string; refs?: string[] }
  | { kind: "todo-list"; items: { text: string; completed: boolean }[] }
  | { kind: "task-create"; subject: string; taskId?: string }
  | { kind: "task-update"; taskId: string; status: string | undefined; owner: string | undefined }
  | SpawnCall;

/** A tool call that matters to a lineage, with what its result said. */
export type Call = Purpose & {
  id: string;
  key: string;
  outcome: Outcome;
  answered?: boolean;
  answeredAt?: string;
  /** The branch that it committed to. */
  branch?: string;
};

const CHANGES_NOTHING = new Set(
  `AgentOutputTool AskUserQuestion BashOutput CronList EnterPlanMode ExitPlanMode exit_plan_mode Glob Grep LS LSP
  ListMcpResourcesTool NotebookRead Read ReadMcpResourceTool Skill SlashCommand StructuredOutput TaskGet TaskList
  TaskOutput TodoRead ToolSearch WebFetch WebSearch`.split(/\s+/),
);
const LONGEST_PATH = 4096;

/** Null for a call that changes nothing. */
export function purposeOf(tool: string, input: Fields): Purpose | null {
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
      const target = structuredClone(path.slice(0, LONGEST_PATH));
      return { kind: "effect", action: tool === "Write" ? "file.write" : "file.edit", target, isPath: true };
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
      const [taskId, status, owner] = [idOf(input.taskId), textOf(input.status), nameFrom(input.owner)];
      return taskId && (status ?? owner) ? { kind: "task-update", taskId, status, owner } : null;
    }
    case "Task":
    case "Agent":
      return {
        kind: "spawn",
        name: nameFrom(input.description) ?? nameFrom(input.prompt),
        agentType: nameFrom(input.subagent_type),
        promptDigest: digestOfPrompt(textOf(input.prompt) ?? ""),
        handle: nameFrom(input.name),
        asked: excerpt(textOf(input.prompt) ?? "") || undefined,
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
  branch: string | undefined;
  taskId: string | undefined;
  agentId: string | undefined;
  launched: boolean;
};

export function readResult(block: Fields, record: Fields, text: string, at: string | undefined): Result {
  const details = fieldsOf(record.toolUseResult);
  const commit = textOf(fieldsOf(fieldsOf(details.gitOperation).commit).sha);
  return {
    outcome: outcomeOf(block, record, text),
    at,
    output: excerpt(text.slice(0, 1000).replace(/<\/?tool_use_error>| Here's the result of running[^]*/g, "")),
    commits: [
      ...new Set([...(commit ? [excerpt(commit)] : []), ...commitsIn(text).filter((sha) => !commit?.startsWith(sha))]),
    ],
    branch: structuredClone(/^\[(\S{1,200}) [0-9a-f]{7,40}\] /m.exec(text)?.[1]),
    taskId: idOf(fieldsOf(details.task).id) ?? structuredClone(/^Task #(\w{1,40}) created/.exec(text)?.[1]),
    agentId: textOf(details.agentId) ?? structuredClone(/\bagentId: ([\w-]{1,100})/.exec(text)?.[1]),
    launched:
      /_(?:launched|spawned)$/.test(textOf(details.status) ?? "") ||
      /^(?:Async agent launched|Spawned successfully)/.test(text),
  };
}

export function answer(call: Call, result: Result): void {
  call.outcome = result.outcome;
  call.answered = true;
  call.answeredAt = result.at;
  if (call.kind === "effect") {
    call.receipt = (result.outcome !== "refused" && result.outcome !== "unknown" && result.output) || undefined;
    if (result.commits.length > 0 && call.action === "shell.run") {
      call.refs = result.commits;
      call.branch = result.branch;
    }
  } else if (call.kind === "task-create") {
    call.taskId = result.taskId;
  } else if (call.kind === "spawn") {
    call.agentId = result.agentId ?? call.agentId;
    call.launched = result.launched;
  }
}

/** The same for a prompt as it was sent and as a fork or a teammate received it, in a wrapper. */
export function digestOfPrompt(prompt: string): string {
  return keyOf((requestIn(prompt) ?? prompt).trim().slice(0, 4000).toWellFormed());
}

function idOf(value: unknown): string | undefined {
  return typeof value === "number" ? String(value) : textOf(value);
}
