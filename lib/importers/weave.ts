import { MAX_BRANCHES, MAX_FORKS, MAX_LANDMARKS, type Observation } from "@/lib/contract/recording/observations";
import type { Notes, Session } from "./format";
import { later } from "./later";
import { withOverlaps } from "./overlaps";

/** A session that is being written out: the next step, and the children that have yet to start. */
type Cursor = { session: Session; times: string[]; next: number; children: Start[] };
type Start = { session: Session; after: number; at: string };

/**
 * Puts sessions' observations in the order in which they happened, one family after another. A child starts between
 * the right two steps of its parent, whatever their clocks say. The order of `sessions` makes no difference.
 */
export function* weave(source: string, sessions: Session[], notes: Notes): Generator<Observation> {
  const byId = merged(sessions);
  const childrenOf = new Map<string | undefined, Session[]>();
  for (const session of withoutCycles(byId, notes)) {
    const parent = byId.get(session.origin?.session ?? "")?.id;
    if (!childrenOf.get(parent)?.push(session)) childrenOf.set(parent, [session]);
  }

  for (const root of childrenOf.get(undefined) ?? []) {
    const family: Observation[] = [];
    const afterwards: Observation[] = [];
    const stack: Cursor[] = [];
    const enter = (session: Session, at: string): void => {
      const children = childrenOf.get(session.id) ?? [];
      family.push(opening(source, session, at, children));
      stack.push(cursorFor(session, at, children));
    };
    enter(root, startOf(root));
    for (let cursor = stack.at(-1); cursor; cursor = stack.at(-1)) {
      const { session, children, times, next } = cursor;
      const child = children.at(-1);
      const step = session.steps[next];
      if (child && child.after <= next) enter((children.pop() ?? child).session, child.at);
      else if (step) family.push({ ...step, session: session.id, at: times[cursor.next++] || undefined });
      else {
        afterwards.push(...noteOn(session, times.at(-1)));
        stack.pop();
      }
    }
    family.sort((a, b) => compare(a.at, b.at));
    yield* withOverlaps(family, byId);
    yield* afterwards;
  }
}

export function compare(a = "", b = ""): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

const startOf = (session: Session): string => session.at ?? session.steps.find(({ at }) => at)?.at ?? "";

function cursorFor(session: Session, startedAt: string, children: Session[]): Cursor {
  let clock = startedAt;
  const times = session.steps.map(({ at }) => (clock = later(clock, at)));
  const starts = children.map((child): Start => {
    const own = startOf(child);
    const after = Math.min(
      times.length,
      child.after ?? (own ? times.findLastIndex((time) => time <= own) + 1 : times.length),
    );
    const [earliest = startedAt, latest] = [times[after - 1], times[after]];
    return { session: child, after, at: latest !== undefined && own > latest ? latest : later(earliest, own) };
  });
  return { session, times, next: 0, children: starts.sort((a, b) => a.after - b.after).reverse() };
}

function opening(source: string, session: Session, at: string, children: Session[]): Observation {
  const { id, files, after, steps, cwd, repository, branches, asked, lastAt, promptedAt, ...described } = session;
  const landmarks = steps.flatMap((step) => (step.type === "landmark" ? [step.key] : []));
  // A copy begins with what it shares, so the first ones tell the most.
  return {
    type: "session",
    session: id,
    source,
    ...described,
    at: at || undefined,
    forks: children.flatMap((child) => (child.origin?.type === "fork" ? child.id : [])).slice(0, MAX_FORKS),
    landmarks: landmarks.slice(0, MAX_LANDMARKS),
  };
}

function noteOn({ id, provisional, asked, branches, lastAt, at }: Session, lastStepAt = ""): Observation[] {
  if (provisional) return [];
  const latest = later(later(lastStepAt, lastAt), at) || undefined;
  return [
    { type: "note", session: id, at: latest, asked: asked || undefined, branches: branches?.slice(0, MAX_BRANCHES) },
  ];
}

/** One session for each id, oldest first. What was read in full comes before what was only mentioned. */
function merged(sessions: Session[]): Map<string, Session> {
  const byId = new Map<string, Session>();
  for (const session of sessions.toSorted((a, b) => Number(a.provisional ?? false) - Number(b.provisional ?? false))) {
    const first = byId.get(session.id);
    byId.set(session.id, first ? { ...first, steps: first.steps.concat(session.steps) } : session);
  }
  return new Map([...byId].sort(([, a], [, b]) => compare(startOf(a), startOf(b)) || compare(a.id, b.id)));
}

function withoutCycles(byId: Map<string, Session>, notes: Notes): Session[] {
  const checked = new Set<string>();
  for (const start of byId.keys()) {
    const path = new Set<string>();
    let session = byId.get(start);
    while (session && !checked.has(session.id) && !path.has(session.id)) {
      path.add(session.id);
      session = byId.get(session.origin?.session ?? "");
    }
    if (session && path.has(session.id)) {
      const message = `Session ${session.id} is its own ancestor. The link to its parent was ignored.`;
      notes.warn({ file: session.files[0] ?? session.id, line: null, message });
      byId.set(session.id, { ...session, origin: undefined });
    }
    for (const id of path) checked.add(id);
  }
  return [...byId.values()];
}
