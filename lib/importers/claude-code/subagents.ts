import { safeId, subagentSession } from "@/lib/contract/recording/observations";
import type { Notes, Session } from "../format";
import { compare } from "../weave";
import type { Conversation, Owners } from "./conversations";
import { type Spawn, timelineOf } from "./timeline";
import type { Thread } from "./transcript";

/** The `.meta.json` beside a subagent's transcript. */
export type AgentMeta = { name?: string; agentType?: string; toolUseId?: string; parentAgentId?: string };

type Caller = { spawn: Spawn; parent: Conversation };

/** Claude Code's own background helpers, which no conversation asked for. */
const HELPER_ID = /^a(?:prompt_suggestion|compact)-/;

/** Finds each subagent's call. A subagent with no transcript still counts if its call has a result. */
export function linkSubagents(
  mains: Conversation[],
  threads: Thread[],
  metas: Map<string, AgentMeta>,
  owners: Owners,
  notes: Notes,
): Session[] {
  const tasksOf = new Map(mains.map(({ session, tasks }) => [session.id, tasks]));
  const agents = threads
    .toSorted((a, b) => compare(a.startedAt, b.startedAt) || compare(a.agentId, b.agentId))
    .map((thread): Conversation => {
      const tasks = tasksOf.get(thread.sessionId) ?? new Map();
      const timeline = timelineOf(thread.moments, tasks, (index) => owners.has(thread.moments[index]?.identity ?? ""));
      const steps = timeline.steps.filter(({ type }) => type !== "landmark");
      const session = {
        ...agentSession(thread.sessionId, thread.agentId ?? ""),
        at: thread.startedAt,
        files: [thread.file],
        steps,
      };
      return { thread, timeline, tasks, session: { ...session, dutiesRecorded: timeline.dutiesRecorded } };
    });
  const callers = new Callers([...mains, ...agents]);
  const metaOf = ({ thread }: Conversation): AgentMeta => metas.get(thread.agentId ?? "") ?? {};

  // Ids first, so that a prompt cannot take a call that another subagent's id names.
  const stated = new Map(agents.map((agent) => [agent, callers.takeById(agent.thread, metaOf(agent))]));
  const sessions: Session[] = [];
  for (const agent of agents) {
    const { thread, session } = agent;
    const meta = metaOf(agent);
    const caller = stated.get(agent) ?? callers.takeByPrompt(agent);
    if (!caller && isWarmUp(thread)) {
      notes.skip("warm-up subagents");
      continue;
    }
    session.name = meta.name ?? thread.firstPrompt?.words;
    if (meta.agentType) session.labels = { agent: meta.agentType };
    if (caller) {
      attach(session, caller, !stated.get(agent), callers);
    } else {
      const main = safeId(thread.facts.contextFrom ?? thread.sessionId);
      const between = meta.parentAgentId ? agentSession(main, meta.parentAgentId) : undefined;
      if (between) sessions.push({ ...between, provisional: true, at: session.at, files: session.files, steps: [] });
      session.origin = { type: "delegate", session: between?.id ?? main };
      // Its call, which may have been imported already, names it better than its prompt does.
      session.provisional = true;
    }
    sessions.push(session);
  }

  for (const caller of callers.untaken()) {
    const { call, at } = caller.spawn;
    if (call.outcome !== "succeeded") continue;
    const { sessionId, file } = caller.parent.thread;
    const session: Session = { ...agentSession(sessionId, call.agentId ?? call.key), at, files: [file], steps: [] };
    attach(session, caller, false, callers);
    sessions.push(session);
  }
  return sessions;
}

function agentSession(sessionId: string, agentId: string): Pick<Session, "id" | "key" | "transcriptId" | "origin"> {
  return {
    id: subagentSession(sessionId, agentId),
    key: safeId(agentId),
    transcriptId: sessionId,
    origin: { type: "delegate", session: sessionId },
  };
}

function attach(session: Session, { spawn, parent }: Caller, inferred: boolean, callers: Callers): void {
  session.origin = { type: "delegate", session: parent.session.id, inferred };
  session.at = spawn.at ?? session.at;
  if (parent.thread.agentId === undefined) session.after = spawn.after;
  session.name = spawn.call.name ?? session.name;
  if (spawn.call.agentType) session.labels = { agent: spawn.call.agentType };

  const { call } = callers.lastResumption(spawn, parent);
  const { notified } = parent.thread.facts;
  const notice = [call.agentId ?? "", call.id].find((id) => notified.has(id));
  if (call.launched ? notice === undefined : call.outcome === "unknown") return;
  const reason = call.outcome === "succeeded" ? "It returned its result." : "It failed or was stopped.";
  session.steps.push({ type: "end", reason, at: call.launched ? notified.get(notice ?? "") : call.answeredAt });
}

function isWarmUp({ moments, firstPrompt, agentId = "", facts }: Thread): boolean {
  if (firstPrompt?.words === "Warmup" || HELPER_ID.test(agentId)) return true;
  return moments.length <= 1 && !firstPrompt && !facts.contextFrom;
}

/** The calls that started subagents, each of which can be claimed once. */
class Callers {
  private readonly waiting = new Set<Caller>();
  private readonly index = new Map<string, Caller[]>();

  constructor(conversations: Conversation[]) {
    for (const parent of conversations) {
      for (const spawn of parent.timeline.spawns) {
        const caller = { spawn, parent };
        const { agentId, id, promptDigest } = spawn.call;
        const { sessionId } = parent.thread;
        const resumes = agentId !== undefined && this.index.has(`agent ${sessionId} ${agentId}`);
        if (!resumes) this.waiting.add(caller);
        const keys = [
          `agent ${sessionId} ${agentId}`,
          `call ${sessionId} ${id}`,
          `prompt ${sessionId} ${promptDigest}`,
        ];
        for (const key of keys) if (!this.index.get(key)?.push(caller)) this.index.set(key, [caller]);
      }
    }
  }

  takeById({ sessionId, agentId }: Thread, meta: AgentMeta): Caller | undefined {
    const named = (caller: Caller): boolean => caller.parent.thread.agentId !== agentId;
    return this.take(`call ${sessionId} ${meta.toolUseId}`, named) ?? this.take(`agent ${sessionId} ${agentId}`, named);
  }

  takeByPrompt(agent: Conversation): Caller | undefined {
    const { sessionId, firstPrompt } = agent.thread;
    return this.take(
      `prompt ${sessionId} ${firstPrompt?.promptDigest}`,
      ({ spawn, parent }) => !spawn.call.agentId && parent !== agent,
    );
  }

  /** A later call can send the same subagent back to work. */
  lastResumption(spawn: Spawn, { thread }: Conversation): Spawn {
    return (
      (spawn.call.agentId && this.index.get(`agent ${thread.sessionId} ${spawn.call.agentId}`)?.at(-1)?.spawn) || spawn
    );
  }

  untaken(): Caller[] {
    return [...this.waiting];
  }

  private take(key: string, fits: (caller: Caller) => boolean): Caller | undefined {
    const caller = this.index.get(key)?.find((candidate) => this.waiting.has(candidate) && fits(candidate));
    if (caller) this.waiting.delete(caller);
    return caller;
  }
}
