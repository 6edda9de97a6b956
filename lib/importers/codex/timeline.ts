import { keyOf } from "@/lib/contract/digest";
import { safeId } from "@/lib/contract/recording/ids";
import { MAX_REFS } from "@/lib/contract/recording/observations";
import type { Step } from "../format";
import { type Position, SessionLog, START } from "../session-log";
import { nameFrom } from "../texts";
import type { Result } from "./results";
import type { Call, Item } from "./rollout";

export type Spawn = {
  task: string | undefined;
  role: string | undefined;
  nickname: string | undefined;
  at: string | undefined;
  after: number;
};

export type Timeline = {
  steps: Step[];
  /** How many steps there were once each item had passed, by its key. */
  stepsUpTo: Map<string, number>;
  spawns: Map<string, Spawn>;
  /** When each subagent was last reported finished, or was closed. */
  returns: Map<string, string | undefined>;
  dutiesRecorded: boolean;
};

/** A user's turn that is still in the conversation, and where things stood before it. */
type Turn = { before: Position; words: string | undefined };

/** Plays a thread's items. The first `inherited` are played for the state they leave, and give no steps. */
export function timelineOf(items: Item[], inherited: number): Timeline {
  const log = new SessionLog();
  const timeline = { stepsUpTo: new Map(), spawns: new Map(), returns: new Map() } satisfies Partial<Timeline>;
  const positions = new Map<Item | undefined, { position: Position; index: number }>();
  const results = finalResults(items);
  const turns: Turn[] = [];
  let turnStart: Position | undefined;

  for (const [index, item] of items.entries()) {
    const { key, at } = item;
    if (item.kind === "turn") {
      turnStart = log.position;
    } else if (item.kind === "prompt") {
      turns.push({ before: turnStart ?? log.position, words: item.words });
      turnStart = undefined;
    } else if (item.kind === "compaction") {
      log.compaction({ key, at, summary: item.summary });
    } else if (item.kind === "rollback") {
      const [dropped] = turns.splice(Math.max(0, turns.length - item.turns));
      if (dropped) log.rewind(dropped.before, { key, at, checkpointRef: before(dropped.words) });
    } else if (item.kind === "revert") {
      const to = positions.get(item.after);
      const dropped = items.slice((to?.index ?? -1) + 1, index).find((earlier) => earlier.kind === "prompt");
      const checkpointRef = before(dropped?.words);
      log.rewind(to?.position ?? START, { key, at, checkpointRef, inferred: item.inferred || undefined });
    } else if (item.kind === "return") {
      timeline.returns.set(item.agentId, at);
    } else if (item.kind === "call") {
      const { purpose, result } = item;
      if (purpose.kind === "close") timeline.returns.set(purpose.agentId, timeline.returns.get(purpose.agentId) ?? at);
      if (purpose.kind === "spawn" && result?.agentId && index >= inherited) {
        const spawn = { ...purpose, nickname: result.nickname, at, after: log.steps.length };
        timeline.spawns.set(safeId(result.agentId), spawn);
      }
      play(item, results.get(item), log);
    }
    if (index < inherited) log.steps.length = 0;
    positions.set(item, { position: log.position, index });
    timeline.stepsUpTo.set(key, log.steps.length);
  }
  return { ...timeline, steps: log.steps, dutiesRecorded: log.dutiesRecorded };
}

const before = (words: string | undefined): string | undefined => words && `Before “${nameFrom(words)}”`;

function play({ purpose, key, id, at }: Call, result: Result | undefined, log: SessionLog): void {
  const outcome = result?.outcome ?? "unknown";
  if (purpose.kind === "plan" && outcome !== "failed" && outcome !== "refused") log.todoList(key, at, purpose.steps);
  if (purpose.kind !== "effects") return;
  const receipt = (outcome !== "refused" && result?.output) || undefined;
  const refs = result?.commits.length ? result.commits.slice(0, MAX_REFS) : undefined;
  for (const [index, act] of purpose.acts.entries())
    log.effect({ key: index === 0 ? key : keyOf(key, index), call: id, at, ...act, outcome, receipt, refs });
}

/** A slow command answers at once that it is running, and the rest of its result comes with later polls. */
function finalResults(items: Item[]): Map<Item, Result> {
  const results = new Map<Item, Result>();
  const running = new Map<string, Result>();
  for (const item of items) {
    if (item.kind !== "call" || !item.result) continue;
    const result = { ...item.result };
    results.set(item, result);
    const started = item.purpose.kind === "poll" ? running.get(item.purpose.process) : undefined;
    if (started) {
      started.commits = started.commits.concat(result.commits);
      if (!result.process) started.outcome = result.outcome;
    } else if (result.process) {
      running.set(result.process, result);
    }
  }
  return results;
}
