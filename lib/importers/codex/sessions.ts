import { unique } from "@/lib/contract/lists";
import { excerpt } from "@/lib/contract/recording/excerpt";
import type { Session, Step } from "../format";
import { nameFrom } from "../texts";
import { compare } from "../weave";
import { parentOf } from "./header";
import type { Item } from "./rollout";
import type { Thread } from "./threads";
import { type Spawn, type Timeline, timelineOf } from "./timeline";
import { titlesOf } from "./titles";

const RETURNED = "It returned its result.";

/** `threads` has parents before their children. `names` are those of the index, which are the newest. */
export function sessionsOf(threads: Map<string, Thread>, names: Map<string, string[]>): Session[] {
  const timelines = new Map<string, Timeline>();
  /** All that each thread has been called. */
  const namesOf = new Map<string | undefined, string[]>();
  const sessions: Session[] = [];
  for (const [id, thread] of threads) {
    const { header, items, inherited, rollouts, provisional } = thread;
    const own = items.slice(inherited);
    // A subagent has read its parent's history, but does not carry on its plan.
    const timeline = header.spawnedBy ? timelineOf(own, 0) : timelineOf(items, inherited);
    const parentId = parentOf(header);
    const parent = timelines.get(parentId ?? "");
    const spawn = parent?.spawns.get(id);
    const asked = requestOf(thread, own) ?? spawn?.task;
    const titles = titlesOf(thread, names.get(id) ?? [], namesOf.get(parentId) ?? names.get(parentId ?? "") ?? []);
    const name = titles.own ?? subagentName(header.nickname, asked);
    namesOf.set(id, name ? [...titles.all, name] : [...titles.all]);
    const session: Session = {
      id,
      transcriptId: id,
      name,
      asked,
      at: header.at,
      lastAt: rollouts
        .map(({ lastAt }) => lastAt ?? header.at)
        .sort((a, b) => compare(b, a))
        .find(Boolean),
      cwd: header.cwd,
      repository: header.repository,
      branches: unique(rollouts.flatMap((rollout) => rollout.header.branch ?? [])),
      labels: { ...(header.cwd && { cwd: excerpt(header.cwd) }), ...(header.role && { agent: header.role }) },
      dutiesRecorded: timeline.dutiesRecorded,
      provisional: provisional || undefined,
      files: rollouts.map(({ file }) => file),
      steps: timeline.steps,
    };
    if (header.spawnedBy) {
      session.origin = { type: "delegate", session: parentId };
      session.after = spawn?.after;
      session.promptedAt = own.flatMap(({ kind, at }) => (kind === "turn" && at) || []);
      session.steps = timeline.steps.concat(endOf(own));
    } else if (parentId) {
      session.origin = { type: "fork", session: parentId };
      session.after = parent?.stepsUpTo.get(items[inherited - 1]?.key ?? "");
    }
    timelines.set(id, timeline);
    sessions.push(session);

    for (const [agentId, called] of timeline.spawns)
      if (!threads.has(agentId)) sessions.push(withoutRollout(agentId, called, session, timeline));
  }
  return sessions;
}

function requestOf({ rollouts, inherited }: Thread, own: Item[]): string | undefined {
  const prompts = own.flatMap((item) => (item.kind === "prompt" && item.words) || []);
  const said = own.flatMap((item) => (item.kind === "turn" && item.said) || []);
  const isReplay = inherited > 0 || rollouts[0]?.header.forkedFrom;
  return prompts[0] ?? (isReplay ? undefined : rollouts[0]?.said) ?? said[0];
}

function subagentName(nickname: string | undefined, task: string | undefined): string | undefined {
  return nameFrom([nickname, task].filter(Boolean).join(": "));
}

/** A subagent can be sent back to work, so only the end of its last turn is its return. */
function endOf(items: Item[]): Step[] {
  const last = items.findLast((item) => item.kind === "turn" || item.kind === "turn-end");
  if (last?.kind !== "turn-end") return [];
  if (last.interrupted) return [{ type: "end", reason: "It was stopped.", at: last.at, returned: false }];
  return [{ type: "end", reason: RETURNED, at: last.at }];
}

function withoutRollout(id: string, spawn: Spawn, parent: Session, { returns }: Timeline): Session {
  return {
    id,
    transcriptId: id,
    name: subagentName(spawn.nickname, spawn.task),
    asked: spawn.task,
    cwd: parent.cwd,
    repository: parent.repository,
    labels: spawn.role ? { agent: spawn.role } : {},
    provisional: true,
    origin: { type: "delegate", session: parent.id },
    at: spawn.at,
    after: spawn.after,
    files: parent.files,
    steps: returns.has(id) ? [{ type: "end", reason: RETURNED, at: returns.get(id) }] : [],
  };
}
