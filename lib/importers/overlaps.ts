import type { Observation, ObservationOf } from "@/lib/contract/recording/observations";
import { absoluteFile } from "./absolute-file";
import type { Session } from "./format";
import { later } from "./later";
import { type Landing, WorktreeMerges } from "./worktree-merges";

/** A session, with those that it handed off to. `above` are those that it works for, and `tasks` when it gets each, latest first. */
type Agent = { id: string; from: string; until: string; above: Agent[]; tasks: string[] };

/** `index` is its place in the family. `file` is where it ended up, and `written` where it was made. */
type Write = { key: string; at: string; index: number; agent: Agent; written: string; file: string; landing?: Landing };

const WRITES = new Set(["file.write", "file.edit", "file.delete"]);

/** How many of a file's writers, and of an agent's delegators, are kept in mind. It keeps the time linear. */
const REMEMBERED = 20;

/**
 * Adds an alert wherever two agents of a family, which is in the order of time, wrote one file while both were alive.
 * A delegator and its own delegate are not compared: they take turns, and no source says whose turn it is.
 */
export function withOverlaps(family: Observation[], sessions: ReadonlyMap<string, Session>): Observation[] {
  const agents = agentsIn(family, sessions);
  if (agents.size < 2) return family;
  const alerts = new Map<number, ObservationOf<"alert">[]>();
  for (const [first, second] of overlapsAmong(writesIn(family, sessions, agents))) {
    const merges = first.written === second.written ? [] : [first.landing?.index ?? 0, second.landing?.index ?? 0];
    const index = Math.max(second.index, ...merges);
    const { session, at } = family[index] ?? { session: second.agent.id };
    const alert = { type: "alert", code: "work-overlapped", session, at, key: second.key, with: first.key } as const;
    if (!alerts.get(index)?.push(alert)) alerts.set(index, [alert]);
  }
  return alerts.size === 0 ? family : family.flatMap((seen, index) => [seen, ...(alerts.get(index) ?? [])]);
}

function agentsIn(family: Observation[], sessions: ReadonlyMap<string, Session>): Map<string, Agent> {
  const agents = new Map<string, Agent>();
  for (const seen of family) {
    const { session: id, at = "" } = seen;
    const agent = agents.get(id);
    if (agent) {
      // It is alive until its last record or its end, whichever comes first.
      if (seen.type === "end" && at < agent.until) agent.until = at;
    } else if (seen.type === "session") {
      const { at: startedAt, lastAt, steps = [], promptedAt = [] } = sessions.get(id) ?? {};
      const parent = agents.get(seen.origin?.session ?? "");
      const until = later(lastAt ?? "", steps.at(-1)?.at);
      if (parent && seen.origin?.type === "handoff") {
        parent.until = later(parent.until, until);
        agents.set(id, parent);
      } else {
        const above = parent && seen.origin?.type === "delegate" ? [...parent.above.slice(-REMEMBERED), parent] : [];
        const tasks = above.length > 0 ? promptedAt.toReversed() : [];
        agents.set(id, { id, from: later(at, startedAt), until, above, tasks });
      }
    }
  }
  return agents;
}

function writesIn(family: Observation[], sessions: ReadonlyMap<string, Session>, agents: Map<string, Agent>): Write[] {
  const merges = new WorktreeMerges(family, sessions);
  const writes = new Map<string, Write | null>();
  for (const [index, seen] of [...family.entries()].reverse()) {
    if (seen.type !== "effect") continue;
    const { key, at, action, target, outcome, session } = seen;
    merges.passBackOver(seen, index);
    const agent = agents.get(session);
    const cwd = sessions.get(session)?.cwd;
    const written = WRITES.has(action) && outcome === "succeeded" && absoluteFile(target, cwd);
    if (!written || !agent || !at) continue;
    const landing = merges.nextOf(cwd);
    const file = (landing && absoluteFile(target, landing.into)) ?? written;
    // A write that two sessions hold was copied from before they parted.
    const isCopy = writes.has(key) && writes.get(key)?.agent !== agent;
    writes.set(key, isCopy ? null : { key, at, index, agent, written, file, landing });
  }
  return [...writes.values()].filter((write) => write !== null).reverse();
}

/** One pair of writes for each file and each two agents. Equal times prove nothing, since a clock may be missing. */
function* overlapsAmong(writes: Write[]): Generator<[first: Write, second: Write]> {
  const writersOf = new Map<string, Write[]>();
  const told = new Set<string>();
  for (const write of writes) {
    const { agent, at, file } = write;
    // Two subagents that are sent back to work in turn are idle while the other writes.
    while ((agent.tasks.at(-1) ?? at) < at) agent.from = later(agent.from, agent.tasks.pop());
    if (at <= agent.from) continue;
    const others = (writersOf.get(file) ?? []).filter((other) => other.agent !== agent && at < other.agent.until);
    writersOf.set(file, [...others.slice(-REMEMBERED), write]);
    const rival = others.findLast(
      (other) => other.at > agent.from && !agent.above.includes(other.agent) && !other.agent.above.includes(agent),
    );
    if (!rival) continue;
    const pair = JSON.stringify([file, ...[agent.id, rival.agent.id].sort()]);
    if (!told.has(pair)) yield [rival, write];
    told.add(pair);
  }
}
