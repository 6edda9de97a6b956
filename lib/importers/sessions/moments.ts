// What a history is reduced to if its tool copies a conversation's records, unchanged, into its forks.
import { keyOf } from "@/lib/contract/digest";
import type { ObservationOf } from "@/lib/contract/recording/observations";
import type { Step } from "../format";
import { type Position, SessionLog, START } from "../session-log";

export type Outcome = ObservationOf<"effect">["outcome"];
export type TodoItem = { text: string; status: ObservationOf<"todo">["status"] };

export type Purpose =
  | { kind: "effect"; action: string; target: string; receipt?: string; refs?: string[] }
  | { kind: "todo-list"; items: TodoItem[] }
  /** One task of a tracker, which is created with a text and then changed by its id. */
  | { kind: "task"; id?: string; text?: string; open: boolean }
  | { kind: "spawn"; agent?: string; asked?: string; agentId?: string; returned?: boolean; endedAt?: string };

export type Call = Purpose & { key: string; outcome: Outcome };

/** `key` is unique in the world, and the same in a copy. */
export type Moment = { key: string; at: string | undefined } & (
  | { kind: "prompt"; words: string }
  | { kind: "reply"; calls: Call[] }
  | { kind: "compaction"; summary?: string; inferred?: boolean }
  /** `backTo` is the last moment that was kept. */
  | { kind: "rewind"; backTo: string | undefined; ref: string | undefined }
);

export type Spawn = { call: Extract<Call, { kind: "spawn" }>; at: string | undefined; after: number };

export type Timeline = {
  steps: Step[];
  /** For each of its own moments, how many steps there were once it had passed. */
  stepsUpTo: Map<string, number>;
  spawns: Spawn[];
  dutiesRecorded: boolean;
};

type Tasks = Map<string, { key: string; text: string; open: boolean }>;

/** The first `inherited` moments are played for the state that they leave, and give no steps. */
export function timelineOf(moments: Moment[], inherited: number): Timeline {
  const log = new SessionLog();
  const tasks: Tasks = new Map();
  const positions = new Map<string | undefined, Position>();
  const stepsUpTo = new Map<string, number>();
  const spawns: Spawn[] = [];
  for (const [index, moment] of moments.entries()) {
    const { key, at } = moment;
    if (moment.kind === "compaction") {
      log.compaction({ key, at, summary: moment.summary, inferred: moment.inferred });
      // A copy made after a compaction may hold nothing older.
      log.reply(key, at);
    } else if (moment.kind === "rewind") {
      log.rewind(positions.get(moment.backTo) ?? START, { key, at, checkpointRef: moment.ref });
    } else if (moment.kind === "reply") {
      log.reply(key, at);
      for (const call of moment.calls) {
        if (call.kind !== "spawn") play(call, at, log, tasks);
        else if (index >= inherited) spawns.push({ call, at, after: log.steps.length });
      }
    }
    positions.set(key, log.position);
    if (index < inherited) log.steps.length = 0;
    else stepsUpTo.set(key, log.steps.length);
  }
  return { steps: log.steps, stepsUpTo, spawns, dutiesRecorded: log.dutiesRecorded };
}

function play(call: Call, at: string | undefined, log: SessionLog, tasks: Tasks): void {
  const { key, outcome } = call;
  if (call.kind === "effect") {
    const { action, target, receipt, refs } = call;
    return log.effect({ key, at, action, target, outcome, receipt, refs });
  }
  if (outcome !== "succeeded") return;
  if (call.kind === "todo-list") return replaceList(call.items, key, at, log);
  if (call.kind !== "task" || !call.id) return;
  const task = tasks.get(call.id);
  const text = task?.text ?? call.text;
  if (!text || call.open === (task?.open ?? false)) return;
  // A commitment ends once, so a task that is reopened is a new one.
  const next = { key: task?.open ? task.key : keyOf(key, text), text };
  tasks.set(call.id, { ...next, open: call.open });
  log.todo({ ...next, at, status: call.open ? "open" : "completed" });
}

/** An item that is marked as dropped is still on the list, so it was not lost. */
function replaceList(items: TodoItem[], key: string, at: string | undefined, log: SessionLog): void {
  const before = log.steps.length;
  log.todoList(
    key,
    at,
    items.map(({ text, status }) => ({ text, completed: status !== "open" })),
  );
  const dropped = new Set(items.filter(({ status }) => status === "dropped").map(({ text }) => text));
  for (const step of log.steps.slice(before))
    if (step.type === "todo" && step.status === "completed" && dropped.has(step.text)) step.status = "dropped";
}
