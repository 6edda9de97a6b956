import { safeId, subagentSession } from "@/lib/contract/recording/ids";
import type { Notes, Session } from "../format";
import { nameFrom } from "../texts";
import { compare } from "../weave";
import { askedIn } from "./chain";
import type { Conversation, Owners } from "./conversations";
import type { Notices } from "./notices";
import { claimTasks, type Worker } from "./owners";
import type { Thread } from "./threads";
import { type Spawn, timelineOf } from "./timeline";
import { type Journalled, runOf } from "./workflows";

/** The `.meta.json` beside a subagent's transcript. */
export type AgentMeta = {
  name?: string;
  handle?: string;
  agentType?: string;
  toolUseId?: string;
  parentAgentId?: string;
};

/** What is said of subagents outside their own transcripts and their calls. */
export type Hearsay = {
  metas: Map<string, AgentMeta>;
  journals: Map<string, Journalled>;
  runs: Map<string, string[]>;
  notices: Notices;
};

type Caller = { spawn: Spawn; parent: Conversation };
type Ending = { at: string | undefined; returned: boolean };

/** Claude Code's own background helpers, which no conversation asked for. */
const HELPER_ID = /^a(?:prompt_suggestion|compact)-/;

/** Finds each subagent's call. A subagent with no transcript still counts if its call has a result. */
export function linkSubagents(
  mains: Conversation[],
  threads: Thread[],
  hearsay: Hearsay,
  owners: Owners,
  notes: Notes,
): Session[] {
  const tasksOf = new Map(mains.map(({ session, tasks }) => [session.id, tasks]));
  const agents = threads
    .toSorted((a, b) => compare(a.startedAt, b.startedAt) || compare(a.agentId, b.agentId))
    .map((thread) => play(thread, tasksOf.get(thread.sessionId) ?? new Map(), owners));
  const callers = new Callers([...mains, ...agents]);
  const metaOf = ({ thread }: Conversation): AgentMeta => hearsay.metas.get(thread.agentId ?? "") ?? {};

  // Ids first, so that a prompt cannot take a call that another subagent's id names.
  const stated = new Map(agents.map((agent) => [agent, callers.takeById(agent.thread, metaOf(agent))]));
  const workers: Worker[] = [];
  const mentioned: Session[] = [];
  for (const agent of agents) {
    const { thread, session } = agent;
    const meta = metaOf(agent);
    const journalled = hearsay.journals.get(thread.agentId ?? "");
    const inWorkflow = journalled !== undefined || runOf(thread.files) !== undefined;
    const caller = stated.get(agent) ?? (inWorkflow ? undefined : callers.takeByPrompt(agent));
    if (!caller && isWarmUp(thread)) {
      notes.skip("warm-up subagents");
      continue;
    }
    session.name = meta.name ?? nameFrom(session.asked);
    if (meta.agentType) session.labels = { agent: meta.agentType };
    if (journalled) session.files = [...session.files, journalled.file];
    if (caller) {
      attach(session, caller, !stated.get(agent));
      end(session, endingOf(callers.lastResumption(caller), thread, hearsay));
    } else {
      const main = safeId(thread.facts.contextFrom ?? thread.sessionId);
      const between = meta.parentAgentId ? agentSession(main, meta.parentAgentId) : undefined;
      if (between) mentioned.push({ ...between, provisional: true, at: session.at, files: session.files, steps: [] });
      session.origin = { type: "delegate", session: between?.id ?? main };
      // Its call, which may have been imported already, names it better than its prompt does.
      if (!inWorkflow) session.provisional = true;
      end(session, uncalledEndingOf(thread, hearsay));
    }
    workers.push({ session, names: [caller?.spawn.call.handle, meta.handle, thread.agentId] });
  }

  for (const caller of callers.untaken()) {
    const { call, at } = caller.spawn;
    if (call.outcome !== "succeeded") continue;
    const { sessionId, files, cwd } = caller.parent.thread;
    const session: Session = { ...agentSession(sessionId, call.agentId ?? call.key), at, cwd, files, steps: [] };
    attach(session, caller, false);
    end(session, endingOf(callers.lastResumption(caller), undefined, hearsay));
    workers.push({ session, names: [call.handle, call.agentId] });
  }
  claimTasks([...mains, ...agents], workers);
  return [...workers.map(({ session }) => session), ...mentioned];
}

function play(thread: Thread, tasks: Conversation["tasks"], owners: Owners): Conversation {
  const { sessionId, agentId = "", moments, startedAt, lastAt, cwd, branches, files } = thread;
  const copiedUpTo = moments.findLastIndex(({ identity }) => owners.has(identity));
  const timeline = timelineOf(thread, tasks, (index) => index <= copiedUpTo);
  const session: Session = {
    ...agentSession(sessionId, agentId),
    at: startedAt,
    lastAt,
    asked: askedIn(moments.slice(copiedUpTo + 1)),
    cwd,
    branches,
    files,
    dutiesRecorded: timeline.dutiesRecorded,
    steps: timeline.steps.filter(({ type }) => type !== "landmark"),
  };
  return { thread, timeline, tasks, session };
}

function agentSession(sessionId: string, agentId: string): Pick<Session, "id" | "key" | "transcriptId" | "origin"> {
  return {
    id: subagentSession(sessionId, agentId),
    key: safeId(agentId),
    transcriptId: sessionId,
    origin: { type: "delegate", session: sessionId },
  };
}

function attach(session: Session, { spawn, parent }: Caller, inferred: boolean): void {
  session.origin = { type: "delegate", session: parent.session.id, inferred };
  session.at = spawn.at ?? session.at;
  if (parent.thread.agentId === undefined) session.after = spawn.after;
  session.name = spawn.call.name ?? session.name;
  session.asked = spawn.call.asked ?? session.asked;
  if (spawn.call.agentType) session.labels = { agent: spawn.call.agentType };
}

function endingOf({ spawn, parent }: Caller, own: Thread | undefined, { notices }: Hearsay): Ending | undefined {
  const { call, at } = spawn;
  if (call.answered && !call.launched) return { at: call.answeredAt, returned: call.outcome === "succeeded" };
  const ids = [call.agentId ?? own?.agentId, call.id, call.handle];
  const notice = notices.find(parent.thread.sessionId, ids, own?.moments.at(-1)?.at ?? at);
  return notice?.at && compare(notice.at, at) < 0 ? undefined : notice;
}

/** A workflow's agent, a skill's, or one whose call is in no file. */
function uncalledEndingOf(thread: Thread, { journals, runs, notices }: Hearsay): Ending | undefined {
  const { sessionId, agentId = "", files, moments, lastAt } = thread;
  const journalled = journals.get(agentId);
  if (journalled?.returned !== undefined) return { at: lastAt, returned: journalled.returned };
  const since = moments.at(-1)?.at;
  const run = notices.find(sessionId, runs.get(runOf(files) ?? "") ?? [], since);
  return run ? { at: lastAt, returned: run.returned && !journalled } : notices.find(sessionId, [agentId], since);
}

function end(session: Session, ending: Ending | undefined): void {
  if (!ending) return;
  const { at, returned } = ending;
  const reason = returned ? "It returned its result." : "It failed or was stopped.";
  session.steps.push({ type: "end", reason, at, returned });
}

function isWarmUp({ moments, agentId = "", facts }: Thread): boolean {
  if (askedIn(moments) === "Warmup" || HELPER_ID.test(agentId)) return true;
  return moments.length <= 1 && moments[0]?.kind !== "prompt" && !askedIn(moments) && !facts.contextFrom;
}

/** The calls that started subagents, each of which can be claimed once. */
class Callers {
  private readonly waiting = new Set<Caller>();
  private readonly index = new Map<string, Caller[]>();

  constructor(conversations: Conversation[]) {
    const seen = new Set<string>();
    for (const parent of conversations) {
      for (const spawn of parent.timeline.spawns) {
        // A forked subagent's transcript repeats the call that started it.
        if (seen.has(spawn.call.key) && parent.thread.agentId !== undefined) continue;
        seen.add(spawn.call.key);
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
    const { sessionId, promptDigest } = agent.thread;
    return this.take(
      `prompt ${sessionId} ${promptDigest}`,
      ({ spawn, parent }) => !spawn.call.agentId && parent !== agent,
    );
  }

  /** A later call can send the same subagent back to work. */
  lastResumption(caller: Caller): Caller {
    const { agentId } = caller.spawn.call;
    return (agentId && this.index.get(`agent ${caller.parent.thread.sessionId} ${agentId}`)?.at(-1)) || caller;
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
