import { keyOf } from "@/lib/contract/digest";
import type { Step } from "../format";
import { type Position, SessionLog, START } from "../session-log";
import type { Task, Todo } from "./calls";
import type { Item, TimedCall } from "./transcript";

export type Spawn = Task & { at: string; endedAt: string | undefined; after: number };

export type Timeline = {
  steps: Step[];
  /** How many steps there were once each item had passed, by its key. */
  stepsUpTo: Map<string, number>;
  /** By the subagent's session. */
  spawns: Map<string, Spawn>;
  dutiesRecorded: boolean;
};

/** Plays a session's items. The first `inherited` are played for the state they leave, and give no steps. */
export function timelineOf(items: Item[], inherited: number): Timeline {
  const log = new SessionLog();
  const stepsUpTo = new Map<string, number>();
  const spawns = new Map<string, Spawn>();
  const before = new Map<Item, Position>();
  let open = new Set<string>();

  function writeTodos(todos: Todo[], key: string, at: string): void {
    // A cancelled todo was not lost, so it leaves the list in a second step.
    const remembered = todos.filter(({ text, cancelled }) => !cancelled || open.has(text));
    const kept = todos.filter(({ cancelled }) => !cancelled);
    log.todoList(key, at, remembered);
    if (kept.length < remembered.length) log.todoList(key, at, kept);
    open = new Set(kept.flatMap(({ text, completed }) => (completed ? [] : text)));
  }

  function play(call: TimedCall, isOwn: boolean): void {
    const { key, at } = call;
    if (call.kind === "todos") {
      writeTodos(call.todos, key, at);
    } else if (call.kind === "effects") {
      for (const [index, act] of call.acts.entries())
        log.effect({ key: index === 0 ? key : keyOf(key, index), at, ...act, ...call.result });
    } else if (isOwn) {
      // A later call sends the same subagent back to work.
      const first = spawns.get(call.session) ?? { ...call, after: log.steps.length };
      spawns.set(call.session, { ...first, returned: call.returned, endedAt: call.endedAt });
    }
  }

  for (const [index, item] of items.entries()) {
    const { key, at } = item;
    before.set(item, log.position);
    if (item.kind === "rewind") {
      const { words } = item.firstUndone;
      log.rewind(before.get(item.firstUndone) ?? START, { key, at, checkpointRef: words && `Before “${words}”` });
    } else if (item.kind === "summary") {
      log.compaction({ key, at, summary: item.words });
    } else if (item.kind === "reply" && items[index - 1]?.kind !== "user-command") {
      log.reply(key, at);
      for (const call of item.calls) play(call, index >= inherited);
    }
    if (index < inherited) log.steps.length = 0;
    stepsUpTo.set(key, log.steps.length);
  }
  return { steps: log.steps, stepsUpTo, spawns, dutiesRecorded: log.dutiesRecorded };
}
