import { keyOf } from "@/lib/contract/digest";
import { safeId } from "@/lib/contract/recording/ids";
import { fileTarget } from "../acts/file-target";
import type { Step } from "../format";
import { type Position, SessionLog, START } from "../session-log";
import { compare } from "../weave";
import type { Call, SpawnCall } from "./calls";
import type { Thread } from "./threads";

/** The task list, by Claude Code's own task ids. A fork starts with a copy of it, and subagents share it. */
export type Tasks = Map<string, { key: string; text: string; open: boolean; changedAt?: string }>;

/** A task, by its todo's key, was given an owner. */
export type Assignment = { key: string; owner: string; at: string | undefined };

export type Spawn = { call: Call & SpawnCall; at: string | undefined; after: number };

export type Timeline = {
  steps: Step[];
  /** For each moment, how many steps there were once it had passed. */
  stepsUpTo: number[];
  spawns: Spawn[];
  assignments: Assignment[];
  dutiesRecorded: boolean;
};

/** Plays a conversation's moments. Copied ones are played too, for the state they leave, but give no steps. */
export function timelineOf({ moments, cwd }: Thread, tasks: Tasks, isCopied: (index: number) => boolean): Timeline {
  const log = new SessionLog();
  const positions: Position[] = [START];
  const stepsUpTo: number[] = [];
  const spawns: Spawn[] = [];
  const assignments: Assignment[] = [];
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
        if (call.kind === "effect") {
          const { action, outcome, receipt, refs } = call;
          const target = call.isPath ? fileTarget(call.target, cwd) : call.target;
          log.effect({
            key: call.key,
            call: call.id === call.key ? undefined : safeId(call.id),
            at,
            action,
            target,
            outcome,
            receipt,
            refs,
          });
        } else if (call.kind === "spawn") {
          if (!copied) spawns.push({ call, at, after: log.steps.length });
        } else if (call.outcome === "succeeded" || !call.answered) {
          changeList(call, at, log, tasks);
          if (!copied) assignments.push(...assignmentBy(call, at, tasks));
        }
      }
    }
    if (copied) log.steps.length = before;
    positions.push(log.position);
    stepsUpTo.push(log.steps.length);
  }
  return { steps: log.steps, stepsUpTo, spawns, assignments, dutiesRecorded: log.dutiesRecorded };
}

function assignmentBy(call: Call, at: string | undefined, tasks: Tasks): Assignment[] {
  if (call.kind !== "task-update" || !call.owner) return [];
  const task = tasks.get(call.taskId);
  return task ? [{ key: task.key, owner: call.owner, at }] : [];
}

function changeList(call: Call, at: string | undefined, log: SessionLog, tasks: Tasks): void {
  const { key } = call;
  if (call.kind === "todo-list") {
    log.todoList(key, at, call.items);
  } else if (call.kind === "task-create") {
    const task = { key: keyOf(key, call.subject), text: call.subject };
    if (call.taskId) tasks.set(call.taskId, { ...task, open: true });
    log.todo({ ...task, at, status: "open" });
  } else if (call.kind === "task-update" && call.status) {
    const task = tasks.get(call.taskId);
    const status = call.status === "completed" ? "completed" : call.status === "deleted" ? "dropped" : "open";
    if (!task || task.open === (status === "open")) return;
    // A subagent is played after its parent, which may since have closed the task.
    if (at && compare(at, task.changedAt) < 0) return;
    // A commitment ends once, so a task that is reopened is a new one.
    const next = { key: task.open ? task.key : keyOf(key, task.text), text: task.text };
    tasks.set(call.taskId, { ...next, open: !task.open, changedAt: at });
    log.todo({ ...next, at, status });
  }
}
