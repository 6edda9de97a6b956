import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import type { Session } from "../format";
import { compare } from "../weave";
import { type Moment, type Timeline, timelineOf } from "./moments";

/** One line of conversation, with whatever it copied from another. */
export type Thread = Pick<
  Session,
  "id" | "transcriptId" | "name" | "at" | "lastAt" | "cwd" | "origin" | "provisional" | "files"
> & {
  moments: Moment[];
  /** The moment that it grew from, if it holds no copy of that. */
  grewFrom?: string;
};

export type Played = { session: Session; moments: Moment[]; timeline: Timeline };

/** Turns threads into sessions. One that holds an older one's moments is a fork of it, from the last of them. */
export function playThreads(threads: Thread[]): Played[] {
  const owners = new Map<string | undefined, { played: Played; index: number }>();
  return joined(threads).flatMap(({ moments: held, grewFrom, ...described }) => {
    const lastCopied = held.findLastIndex(({ key }) => owners.has(key));
    const own = held.slice(lastCopied + 1);
    if (grewFrom && own.length === 0) return [];
    const source = owners.get(held[lastCopied]?.key ?? grewFrom);
    // A copy lacks what was rewound or compacted away, so the original tells its past.
    const past = source?.played.moments.slice(0, source.index + 1) ?? [];
    const moments = past.concat(own);
    const timeline = timelineOf(moments, past.length);
    const asked = own.find((moment) => moment.kind === "prompt")?.words;
    const cwd = described.cwd ?? source?.played.session.cwd;
    const session: Session = {
      transcriptId: described.id,
      ...described,
      name: described.name ?? (asked && excerpt(asked, EXCERPT.name)),
      asked,
      cwd,
      labels: cwd ? { cwd: excerpt(cwd) } : {},
      dutiesRecorded: timeline.dutiesRecorded,
      steps: timeline.steps,
    };
    if (source) {
      const inferred = described.origin?.inferred ?? !described.origin;
      session.origin = { type: "fork", session: source.played.session.id, inferred };
      session.after = source.played.timeline.stepsUpTo.get(past.at(-1)?.key ?? "");
    }
    const played = { session, moments, timeline };
    for (const [index, { key }] of own.entries()) owners.set(key, { played, index: past.length + index });
    return [played];
  });
}

/** One thread for each id, oldest first. A session can be in several files, which may overlap. */
function joined(threads: Thread[]): Thread[] {
  const byId = new Map<string, { thread: Thread; keys: Set<string> }>();
  const ordered = threads.toSorted(
    (a, b) =>
      compare(a.at, b.at) ||
      Number(a.provisional ?? false) - Number(b.provisional ?? false) ||
      compare(b.lastAt, a.lastAt) ||
      b.moments.length - a.moments.length ||
      compare(a.files[0], b.files[0]),
  );
  for (const part of ordered) {
    const whole = byId.get(part.id) ?? { thread: { ...part, moments: [], files: [] }, keys: new Set() };
    const { thread, keys } = whole;
    byId.set(part.id, whole);
    for (const moment of part.moments) {
      if (!keys.has(moment.key)) thread.moments.push(moment);
      keys.add(moment.key);
    }
    thread.files.push(...part.files);
    thread.name ??= part.name;
    thread.cwd ??= part.cwd;
    if (compare(part.lastAt, thread.lastAt) > 0) thread.lastAt = part.lastAt;
  }
  return [...byId.values()].map(({ thread }) => thread);
}
