import { keyOf } from "@/lib/contract/digest";
import type { Step } from "../format";
import { type Position, SessionLog, START } from "../session-log";
import type { Call, SpawnCall } from "./calls";
import type { Moment } from "./chain";

/** The task list, by Claude Code's own task ids. A fork starts with a copy of it, and subagents share it. */
export type Tasks = Map<string, { key: string; text: string; open: boolean }>;

export type Spawn = { call: Call & SpawnCall; at: string | undefined; after: number };

export type Timeline = {
  steps: Step[];
  /** For each moment, how many steps there were once it had passed. */
  stepsUpTo: number[];
  spawns: Spawn[];
  dutiesRecorded: boolean;
};

/** Plays a conversation's moments. Copied ones are played too, for the state they leave, but give no steps. */
export function timelineOf(moments: Moment[], tasks: Tasks, isCopied: (index: number) => boolean): Timeline {
  const log = new SessionLog();
  const positions: Position[] = [START];
  const stepsUpTo: number[] = [];
  const spawns: Spawn[] = [];
  for (const [index, moment] of moments.entries()) {
    const { identity: key, at } = moment;
    const before = log.steps.length;
    const copied = isCopied(index);
    if (moment.kind === "compaction") {
      log.compaction({ key, at, summary: moment.summary, inferred: moment.inferred });
      // A copy made straight after a compaction holds no reply, only the boundary.
      log.reply(key, at);
    } else if (moment.kind === "rewind") {
      log.rewind(positions[moment.backTo] ?? START, { key, at, checkpointRef: moment.ref, inferred: moment.inferred });
    } else if (moment.kind === "reply") {
      log.reply(key, at);
      for (const call of moment.calls ?? []) {
        if (call.kind !== "spawn") play(call, at, log, tasks);
        else if (!copied) spawns.push({ call, at, after: log.steps.length });
      }
    }
    if (copied) log.steps.length = before;
    positions.push(log.position);
    stepsUpTo.push(log.steps.length);
  }
  return { steps: log.steps, stepsUpTo, spawns, dutiesRecorded: log.dutiesRecorded };
}

function play(call: Call, at: string | undefined, log: SessionLog, tasks: Tasks): void {
  const { key, outcome } = call;
  if (call.kind === "effect") {
    const { action, target, receipt, refs } = call;
    return log.effect({ key, at, action, target, outcome, receipt, refs });
  }
  if (outcome === "failed" || outcome === "refused") return;
  if (call.kind === "todo-list") {
    log.todoList(key, at, call.items);
  } else if (call.kind === "task-create") {
    const task = { key: keyOf(key, call.subject), text: call.subject };
    if (call.taskId) tasks.set(call.taskId, { ...task, open: true });
    log.todo({ ...task, at, status: "open" });
  } else if (call.kind === "task-update") {
    const task = tasks.get(call.taskId);
    const status = call.status === "completed" ? "completed" : call.status === "deleted" ? "dropped" : "open";
    if (!task || task.open === (status === "open")) return;
    // A commitment ends once, so a task that is reopened is a new one.
    const next = { key: task.open ? task.key : keyOf(key, task.text), text: task.text };
    tasks.set(call.taskId, { ...next, open: !task.open });
    log.todo({ ...next, at, status });
  }
}
