import { EXCERPT } from "@/lib/contract/recording/excerpt";
import type { Session } from "../format";
import type { Spawn } from "../sessions/moments";
import { type Played, playThreads, type Thread } from "../sessions/threads";
import { compare } from "../weave";
import { wordsOf } from "./calls";

/** Plays the threads, and joins each subagent to its call. One with no file still counts if its call has a result. */
export function sessionsOf(threads: Thread[]): Session[] {
  const played = playThreads(threads);
  const sessions = new Map(played.map(({ session }) => [session.id, session]));
  const unclaimed = unclaimedAgents(played);
  for (const { session: parent, timeline } of played) {
    for (const spawn of timeline.spawns) {
      const { agentId, key, outcome } = spawn.call;
      const found = agentId ? sessions.get(agentId) : take(unclaimed.get(parent.id) ?? [], spawn);
      if (found === parent || (!found && !agentId && outcome !== "succeeded")) continue;
      const agent = found ?? { id: agentId ?? key, provisional: true, files: parent.files, steps: [] };
      sessions.set(agent.id, agent);
      attach(agent, parent, spawn);
    }
  }
  for (const session of sessions.values()) if (session.origin?.type === "delegate") delete session.labels?.cwd;
  return [...sessions.values()];
}

/** For each parent, the subagents that no call names, oldest first. A call names none in older versions, or until it ends. */
function unclaimedAgents(played: Played[]): Map<string | undefined, Session[]> {
  const named = new Set(played.flatMap(({ timeline }) => timeline.spawns.map(({ call }) => call.agentId)));
  const unclaimed = new Map<string | undefined, Session[]>();
  for (const { session } of played) {
    if (session.origin?.type !== "delegate" || named.has(session.id)) continue;
    if (!unclaimed.get(session.origin.session)?.push(session)) unclaimed.set(session.origin.session, [session]);
  }
  return unclaimed;
}

/** Of those that began while the call ran, the one that was asked the same, or else the first. */
function take(agents: Session[], { call, at }: Spawn): Session | undefined {
  if (call.outcome === "refused") return undefined;
  const during = agents.filter(
    (agent) => compare(agent.at, at) >= 0 && compare(agent.at, call.endedAt ?? agent.at) <= 0,
  );
  const agent = during.find(({ asked }) => asked === call.asked) ?? (call.endedAt ? during[0] : undefined);
  if (agent) agents.splice(agents.indexOf(agent), 1);
  return agent;
}

function attach(agent: Session, parent: Session, { call, at, after }: Spawn): void {
  agent.origin = { type: "delegate", session: parent.id };
  agent.after = after;
  agent.at ??= at;
  agent.cwd ??= parent.cwd;
  agent.asked = call.asked ?? agent.asked;
  agent.name = wordsOf(agent.asked, EXCERPT.name) ?? call.agent;
  agent.labels = call.agent ? { agent: call.agent } : {};
  if (call.returned === undefined) return;
  const reason = call.returned ? "It returned its result." : "It failed or was stopped.";
  agent.steps.push({ type: "end", reason, at: call.endedAt, returned: call.returned });
}
