import { keyOf } from "@/lib/contract/digest";
import type { Notes } from "../format";
import { SessionLog } from "../session-log";
import { TodoTable } from "./todo-table";
import type { Item } from "./transcript";

export type Agent = { log: SessionLog; asked?: string; lastAt?: string };

export type Subagent = Agent & {
  spawn: Item & { kind: "spawn" };
  /** How many steps its caller had taken. */
  after: number;
  /** Undefined while it runs. */
  returned?: boolean;
  promptedAt: string[];
};

export type Timeline = {
  main: Agent;
  subagents: Map<string, Subagent>;
  /** How many steps the main agent had taken once each item had passed, by its key. */
  stepsUpTo: Map<string, number>;
};

/** Plays a session's items. The first `inherited` are played for the state they leave, and give no steps. */
export function timelineOf(items: Item[], inherited: number, notes: Notes): Timeline {
  const main: Agent = { log: new SessionLog() };
  const subagents = new Map<string, Subagent>();
  const stepsUpTo = new Map<string, number>();
  const todos = new TodoTable();
  /** Takes what is done by subagents that did not start in this session. */
  const others: Agent = { log: new SessionLog() };

  function play({ purpose, result, key, at }: Item & { kind: "call" }, log: SessionLog, isOwn: boolean): void {
    const { outcome = "unknown", receipt, refs } = result ?? {};
    if (purpose.kind === "effects") {
      for (const [index, act] of purpose.acts.entries())
        log.effect({ key: index === 0 ? key : keyOf(key, index), at, ...act, outcome, receipt, refs });
    } else if (purpose.kind === "todos" && outcome === "succeeded") {
      for (const [index, change] of purpose.changes.entries()) {
        if (change.kind !== "unclear") todos.apply(change, `${key} ${index}`, at, log);
        else if (isOwn) notes.skip("changes to todos in SQL that was not understood");
      }
    }
  }

  for (const [index, item] of items.entries()) {
    const { key, at } = item;
    const isOwn = index >= inherited;
    const subagent = subagents.get(item.kind === "end" ? item.subagent : (item.agent ?? ""));
    const agent = subagent ?? (item.agent && item.kind !== "spawn" ? others : main);
    agent.lastAt = at ?? agent.lastAt;
    if (item.kind === "prompt" && isOwn) {
      agent.asked ??= item.words;
      // A subagent can be sent back to work.
      if (subagent) subagent.returned = undefined;
      if (at) subagent?.promptedAt.push(at);
    } else if (item.kind === "reply") {
      agent.log.reply(key, at);
    } else if (item.kind === "compaction") {
      agent.log.compaction({ key, at, summary: item.summary });
    } else if (item.kind === "call" && !item.byUser) {
      play(item, agent.log, isOwn);
    } else if (item.kind === "spawn" && isOwn && !subagents.has(item.subagent)) {
      const after = agent.log.steps.length;
      subagents.set(item.subagent, {
        log: new SessionLog(),
        asked: item.asked,
        lastAt: at,
        spawn: item,
        after,
        promptedAt: [],
      });
    } else if (item.kind === "end" && subagent) {
      subagent.returned = item.returned;
    }
    if (!isOwn) main.log.steps.length = 0;
    else if (agent === others && item.kind === "call") notes.skip("calls of subagents whose start is missing");
    stepsUpTo.set(key, main.log.steps.length);
  }
  return { main, subagents, stepsUpTo };
}
