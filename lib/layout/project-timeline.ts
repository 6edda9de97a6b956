// A project's sessions on one axis, and where their work meets.
import type { ProjectSession } from "@/lib/api/schemas/projects";
import { isErased } from "@/lib/contract/events/redact";
import { groupBy, unique, uniqueBy } from "@/lib/contract/lists";
import { COMMON_BRANCHES, type Work } from "@/lib/contract/work";

type Timed = Pick<ProjectSession, "id" | "createdAt" | "lastRecordAt" | "gitBranches" | "work">;

/** `at(time)` is from 0 to 1. `days` has the first moment of each day on which something happened. */
export type Axis = { at(time: string): number; days: string[] };

export const endOf = ({ createdAt, lastRecordAt }: Timed): string =>
  lastRecordAt && lastRecordAt > createdAt ? lastRecordAt : createdAt;

/** A step's length grows with the logarithm of its minutes, up to these, so that minutes still show beside a gap of months. */
const LONGEST_MINUTES = { atWork: 12 * 60, idle: 4 };

export function axisOf(sessions: Timed[], dayOf: (time: string) => string): Axis {
  const moments = unique(sessions.flatMap((session) => [session.createdAt, endOf(session)])).sort();
  const places = [0];
  for (const [index, time] of moments.slice(1).entries()) {
    const minutes = (Date.parse(time) - Date.parse(moments[index] ?? time)) / 60_000;
    const isAtWork = sessions.some((session) => session.createdAt < time && time <= endOf(session));
    places.push((places[index] ?? 0) + Math.log1p(Math.min(minutes, LONGEST_MINUTES[isAtWork ? "atWork" : "idle"])));
  }
  const length = places.at(-1) || 1;

  function at(time: string): number {
    const index = moments.findLastIndex((moment) => moment <= time);
    const [from, to] = [moments[index], moments[index + 1]];
    if (!from || !to) return from ? (places[index] ?? 0) / length : 0;
    const share = (Date.parse(time) - Date.parse(from)) / (Date.parse(to) - Date.parse(from));
    const [start = 0, end = 0] = places.slice(index, index + 2);
    return (start + share * (end - start)) / length;
  }
  return { at, days: moments.filter((time, index) => index === 0 || dayOf(time) !== dayOf(moments[index - 1] ?? "")) };
}

/** `touches` are in order of time, one for each session. */
export type Meeting = { kind: Work["kind"] | "branch"; name: string; touches: { id: string; at: string }[] };

function thingsOf({
  id,
  createdAt,
  gitBranches,
  work,
}: Timed): (Omit<Meeting, "touches"> & { id: string; at: string })[] {
  const isBranch = (kind: string): boolean => kind === "push" || kind === "merge" || kind === "branch";
  const things = [...work, ...gitBranches.map((name) => ({ kind: "branch" as const, name, at: createdAt }))]
    .filter(({ kind, name }) => !isErased(name) && !(isBranch(kind) && COMMON_BRANCHES.has(name)))
    .map(({ kind, name, at }) => ({ kind: isBranch(kind) ? ("branch" as const) : kind, name, id, at }));
  return uniqueBy(things, ({ kind, name }) => `${kind} ${name}`);
}

/** The files, branches, commits and pull requests that two or more sessions have, the most shared first. */
export function meetingsOf(sessions: Timed[]): Meeting[] {
  return [...groupBy(sessions.flatMap(thingsOf), ({ kind, name }) => `${kind} ${name}`).values()]
    .filter((same) => same.length > 1)
    .map((same) => ({
      kind: same[0].kind,
      name: same[0].name,
      touches: same.map(({ id, at }) => ({ id, at })).sort((a, b) => a.at.localeCompare(b.at)),
    }))
    .sort((a, b) => b.touches.length - a.touches.length || a.name.localeCompare(b.name));
}

/** From a session to the next that touched the same things. `at` is when that one first did. */
export type Tie = { from: string; to: string; at: string; names: string[] };

export function tiesOf(meetings: Meeting[]): Tie[] {
  const steps = meetings.flatMap(({ name, touches }) =>
    touches.slice(1).map(({ id, at }, index) => ({ from: touches[index]?.id ?? id, to: id, at, name })),
  );
  return [...groupBy(steps, ({ from, to }) => `${from} ${to}`).values()].map((same) => {
    const { from, to, at } = same.reduce((first, step) => (step.at < first.at ? step : first));
    return { from, to, at, names: same.map(({ name }) => name) };
  });
}
