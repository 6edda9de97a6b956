import { keyOf } from "@/lib/contract/digest";
import { excerpt } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import type { Session } from "../format";
import { nameFrom } from "../texts";
import { compare } from "../weave";
import { askedIn } from "./chain";
import type { Thread } from "./threads";
import { type Tasks, type Timeline, timelineOf } from "./timeline";

/** A thread that has been played. */
export type Conversation = { thread: Thread; session: Session; timeline: Timeline; tasks: Tasks };

/** Whose each reply and compaction is, when several files hold it, and where it stands in that conversation. */
export type Owners = Map<string, { conversation: Conversation; index: number }>;

/** Turns main threads into sessions, and finds which are forks or plan handoffs of others. */
export function linkConversations(threads: Thread[], owners: Owners): Conversation[] {
  const conversations = new Map<string, Conversation>();
  const latestOfSeries = new Map<string, Conversation>();
  for (const thread of bySeniority(threads).flatMap((first) => [first, ...first.terminals])) {
    const { moments, facts, id, sessionId } = thread;
    const lastShared = moments.findLastIndex(({ identity }) => owners.has(identity));
    if (id !== sessionId && lastShared === moments.length - 1) continue;
    const shared = owners.get(moments[lastShared]?.identity ?? "");
    const statedParent =
      facts.forkedFrom && safeId(facts.forkedFrom) !== sessionId ? safeId(facts.forkedFrom) : undefined;
    const lastCopied = statedParent ? moments.findIndex(({ identity }) => identity === facts.lastCopied) : -1;

    if (statedParent && !conversations.has(statedParent) && lastCopied > lastShared) {
      // The parent's file is missing, but the copy says what it held.
      const known = {
        ...thread,
        id: statedParent,
        sessionId: statedParent,
        facts: { ...facts, datedId: undefined },
        lastAt: moments[lastCopied]?.at,
        moments: moments.slice(0, lastCopied + 1),
      };
      const parent = play(known, new Map(), lastShared, owners);
      parent.session.provisional = true;
      if (shared) Object.assign(parent.session, forkAt(shared, true));
      conversations.set(statedParent, parent);
    }

    const copiedUpTo = statedParent ? moments.findLastIndex(({ identity }) => owners.has(identity)) : lastShared;
    const source = owners.get(moments[copiedUpTo]?.identity ?? "");
    const conversation = play(thread, new Map(source?.conversation.tasks), copiedUpTo, owners);
    const { session } = conversation;
    if (source) {
      const stated = statedParent !== undefined || source.conversation.thread.facts.continuedIn === id;
      Object.assign(session, forkAt(source, !stated));
      session.at = moments[copiedUpTo + 1]?.at ?? moments[copiedUpTo]?.at;
    } else if (statedParent) {
      session.origin = { type: "fork", session: statedParent };
    } else if (id !== sessionId) {
      session.origin = { type: "fork", session: sessionId, inferred: true };
    }
    conversations.set(id, conversation);
  }

  for (const conversation of [...conversations.values()].sort((a, b) => compare(a.session.at, b.session.at))) {
    const { session, thread } = conversation;
    const { plan } = thread;
    if (session.origin) continue;
    if (plan && plan.from !== session.id && (plan.from ?? session.series)) {
      const parent = plan.from ?? latestOfSeries.get(session.series ?? "")?.session.id;
      session.origin = { type: "handoff", session: parent, inferred: !plan.from, summary: plan.summary || undefined };
    }
    if (session.series) latestOfSeries.set(session.series, conversation);
  }
  return [...conversations.values()];
}

function forkAt(
  { conversation, index }: { conversation: Conversation; index: number },
  inferred: boolean,
): Partial<Session> {
  return {
    origin: { type: "fork", session: conversation.session.id, inferred },
    after: conversation.timeline.stepsUpTo[index],
  };
}

function play(thread: Thread, tasks: Tasks, copiedUpTo: number, owners: Owners): Conversation {
  const { facts, moments, id, sessionId, plan, cwd, branches, lastAt, files } = thread;
  const timeline = timelineOf(thread, tasks, (index) => index <= copiedUpTo);
  const first = askedIn(moments);
  const asked = askedIn(moments.slice(copiedUpTo + 1)) ?? first;
  const session: Session = {
    id,
    transcriptId: sessionId,
    formerly: facts.datedId,
    name: facts.customTitle ?? facts.aiTitle ?? (id === sessionId ? (plan?.title ?? nameFrom(first)) : nameFrom(asked)),
    at: thread.startedAt,
    promptedAt: moments.flatMap(({ kind, at }) => (kind === "prompt" && at) || []),
    lastAt,
    asked,
    cwd,
    branches,
    labels: cwd ? { cwd: excerpt(cwd) } : {},
    series: facts.slug && keyOf(facts.slug.toWellFormed(), cwd?.toWellFormed() ?? ""),
    dutiesRecorded: timeline.dutiesRecorded,
    files,
    steps: timeline.steps,
  };
  const conversation = { thread, session, timeline, tasks };
  for (const [index, { kind, identity }] of moments.entries()) {
    // Unrelated files can share a record that /clear wrote, so only what a model said or summarised counts.
    const telling = kind === "reply" || kind === "compaction";
    if (telling && index > copiedUpTo) owners.set(identity, { conversation, index });
  }
  return conversation;
}

/** Orders threads so that, of any two with a shared prefix, the original comes before the copy. */
function bySeniority(threads: Thread[]): Thread[] {
  const holders = new Map<string, number>();
  const statedParents = new Map<string, string>();
  for (const { moments, terminals, facts, sessionId } of threads) {
    const held = new Set([...moments, ...terminals.flatMap((other) => other.moments)].map(({ identity }) => identity));
    for (const identity of held) holders.set(identity, (holders.get(identity) ?? 0) + 1);
    if (facts.continuedIn && !statedParents.has(facts.continuedIn)) statedParents.set(facts.continuedIn, sessionId);
    if (facts.forkedFrom) statedParents.set(sessionId, facts.forkedFrom);
  }
  const ranked = threads.map((thread) => {
    const ancestors = new Set<string>();
    for (let id = statedParents.get(thread.sessionId); id && !ancestors.has(id); id = statedParents.get(id))
      ancestors.add(id);
    const firstOwn = thread.moments.find(({ identity }) => holders.get(identity) === 1);
    return {
      thread,
      depth: ancestors.size,
      background: Number(thread.facts.background ?? false),
      ownSince: firstOwn?.at,
    };
  });
  ranked.sort(
    (a, b) =>
      a.depth - b.depth ||
      a.background - b.background ||
      compare(a.ownSince, b.ownSince) ||
      compare(a.thread.sessionId, b.thread.sessionId),
  );
  return ranked.map(({ thread }) => thread);
}
