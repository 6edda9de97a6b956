import { keyOf } from "@/lib/contract/digest";
import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { safeId } from "@/lib/contract/recording/ids";
import { MAX_BRANCHES } from "@/lib/contract/recording/observations";
import type { Notes, Session } from "../format";
import { compare } from "../weave";
import { answer } from "./calls";
import { inOrder, type Moment, momentsOf } from "./chain";
import type { Entry, Plan } from "./entries";
import { byTerminal } from "./terminals";
import type { Facts, Part } from "./transcript";

/** One conversation: a session's main one, that of a second terminal on it, or a subagent's. */
export type Thread = Pick<Session, "files" | "cwd" | "branches" | "lastAt"> & {
  /** The session's id, unless this is a second terminal. */
  id: string;
  sessionId: string;
  agentId: string | undefined;
  facts: Facts;
  startedAt: string | undefined;
  /** It began with a plan that another session made. */
  plan: Plan | undefined;
  promptDigest: string | undefined;
  moments: Moment[];
  terminals: Thread[];
};

const OWN_WORKTREE = /[/\\]\.claude[/\\]worktrees[/\\](agent-\w+)$/;

/** The conversations of one session, whose files may overlap or follow one another. */
export function threadsOf(parts: Part[], notes: Notes): Thread[] {
  const sorted = parts.toSorted((a, b) => compare(a.lastAt, b.lastAt) || compare(a.file, b.file));
  const partsOf = new Map<string | undefined, Part[]>();
  for (const part of sorted) if (!partsOf.get(part.agentId)?.push(part)) partsOf.set(part.agentId, [part]);
  return [...partsOf.values()].flatMap((same) => conversationsIn(same, notes));
}

function conversationsIn(parts: Part[], notes: Notes): Thread[] {
  const entries = joined(parts, notes);
  const message = "The record is its own ancestor. The link to its parent was ignored.";
  const ordered = inOrder(entries, ({ uuid, line }) => {
    const file = parts.find((part) => part.entries.has(uuid))?.file ?? "";
    notes.warn({ file, line, message });
  });
  const conversations = new Map<string | undefined, Entry[]>();
  for (const entry of ordered) {
    // The oldest layout has subagents inline and without ids, so each is known by its first record.
    if (entry.agent === "") entry.agent = entries.get(entry.parent ?? "")?.agent || entry.identity;
    if (!conversations.get(entry.agent)?.push(entry)) conversations.set(entry.agent, [entry]);
  }

  const sessionId = parts[0]?.sessionId ?? "";
  const files = parts.map(({ file }) => file);
  const facts: Facts = Object.fromEntries(
    parts.flatMap((part) => Object.entries(part.facts).filter(([, value]) => value)),
  );
  return Array.from(conversations, ([agentId, all]): Thread => {
    const common = { id: sessionId, sessionId, agentId, files, facts, terminals: [] };
    if (agentId !== undefined) {
      const own = all.slice(
        Math.max(
          0,
          all.findLastIndex(({ startsFork }) => startsFork),
        ),
      );
      return { ...common, ...described(own) };
    }
    const { first, others } = byTerminal(all);
    const terminals = others.map(({ start, entries: seen }) => ({
      ...common,
      ...described(seen),
      id: safeId(`${sessionId}.${keyOf(start.identity).slice(0, 8)}`),
      facts: {},
    }));
    return { ...common, ...described(first), terminals };
  });
}

/** Each record once, with each call answered by whichever file holds its result. */
function joined(parts: Part[], notes: Notes): Map<string, Entry> {
  if (parts.length === 1 && parts[0]) return parts[0].entries;
  const entries = new Map<string, Entry>();
  for (const part of parts) {
    const before = entries.size;
    for (const [uuid, entry] of part.entries) {
      const held = entries.get(uuid);
      if (!held) entries.set(uuid, entry);
      else held.calls = held.calls?.map((call, index) => (call.answered ? call : (entry.calls?.[index] ?? call)));
    }
    if (entries.size === before) notes.skip("repeated transcripts");
  }
  const results = new Map(parts.flatMap((part) => [...part.looseResults]));
  for (const call of [...entries.values()].flatMap(({ calls }) => calls ?? [])) {
    const result = results.get(call.id);
    if (result && !call.answered) answer(call, result);
  }
  return entries;
}

function described(
  entries: Entry[],
): Pick<Thread, "startedAt" | "lastAt" | "cwd" | "branches" | "plan" | "promptDigest" | "moments"> {
  const cwd = entries.find((entry) => entry.cwd)?.cwd;
  return {
    startedAt: entries.find(({ kind, at }) => at && kind !== "filler")?.at,
    lastAt: entries.findLast(({ at }) => at)?.at,
    cwd,
    branches: branchesOf(entries, cwd),
    plan: entries.find(({ kind, plan }) => plan ?? kind === "reply")?.plan,
    promptDigest: entries.find(({ promptDigest }) => promptDigest)?.promptDigest,
    moments: momentsOf(entries),
  };
}

/** A process stamps one branch on the records of all its agents, even those that have worktrees of their own. */
function branchesOf(entries: Entry[], cwd: string | undefined): string[] {
  const worktree = OWN_WORKTREE.exec(cwd ?? "")?.[1];
  const committedTo = entries.flatMap(({ calls }) => calls?.map((call) => call.branch) ?? []);
  const branches = worktree
    ? [`worktree-${worktree}`, ...committedTo]
    : entries.map(({ branch }) => (branch === "HEAD" || branch?.startsWith("worktree-agent-") ? undefined : branch));
  const named = [...new Set(branches)].flatMap((branch) => (branch ? excerpt(branch, EXCERPT.name) : []));
  return named.slice(0, MAX_BRANCHES);
}
