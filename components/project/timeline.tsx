"use client";

import { ShieldCheck } from "lucide-react";
import Link from "next/link";
import clsx from "clsx";
import { type CSSProperties, type ReactNode, useMemo, useState } from "react";
import { sourceName } from "@/components/overview/source-name";
import { explorerLink } from "@/components/review/links";
import { Badge } from "@/components/ui/badge";
import { branchColour } from "@/components/ui/branch-colour";
import { Card } from "@/components/ui/card";
import type { ProjectSession } from "@/lib/api/schemas/projects";
import { counted } from "@/lib/contract/words";
import { type Axis, axisOf, endOf, type Meeting, type Tie, tiesOf } from "@/lib/layout/project-timeline";
import { SessionWork } from "./session-work";

const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" });
const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });
const dayOf = (time: string): string => DAY.format(new Date(time));

/** The share of the axis that a day's label needs. */
const LABEL_ROOM = 0.15;
/** Past this, a label goes to the left of its line. */
const LAST_LABEL = 0.89;
const COLUMNS = "md:grid md:grid-cols-[minmax(0,5fr)_minmax(0,6fr)] md:gap-x-6";

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

function whenOf(session: ProjectSession): string {
  const [start, end] = [new Date(session.createdAt), new Date(endOf(session))];
  return DAY.format(start) === DAY.format(end)
    ? `${DAY.format(start)}, ${CLOCK.formatRange(start, end)}`
    : DAY.formatRange(start, end);
}

const MARKS = {
  file: "h-2 w-px bg-(--session) opacity-70",
  commit: "size-2.5 rounded-full bg-(--session) ring-2 ring-raised",
  "pull-request": "size-3 rotate-45 rounded-[2px] bg-ink ring-2 ring-raised",
};

function Bar({ session, axis }: { session: ProjectSession; axis: Axis }): ReactNode {
  const [from, to] = [axis.at(session.createdAt), axis.at(endOf(session))];
  return (
    <div aria-hidden className="relative z-1 mx-2 h-6 self-center">
      <div
        className="absolute top-1 h-4 min-w-2 rounded-full border border-(--session) bg-[color-mix(in_srgb,var(--session)_16%,var(--raised))]"
        style={{ left: `calc(${percent(from)} - 6px)`, width: `calc(${percent(to - from)} + 12px)` }}
      />
      {Object.entries(MARKS).flatMap(([kind, look]) =>
        session.work
          .filter((work) => work.kind === kind)
          .map(({ name, title, at }) => (
            <span
              key={`${kind} ${name}`}
              title={[name, title].filter(Boolean).join(" ")}
              className={clsx("absolute top-3 -translate-1/2", look)}
              style={{ left: percent(axis.at(at)) }}
            />
          )),
      )}
    </div>
  );
}

type RowProps = {
  session: ProjectSession;
  projectId: string;
  axis: Axis;
  colour: string;
  onPoint(id: string | null): void;
};

function SessionRow({ session, projectId, axis, colour, onPoint }: RowProps): ReactNode {
  const { id, name, asked, source, quiet, governed, counts } = session;
  const repeatsName = asked?.startsWith(name.replace(/…$/, ""));
  return (
    <li
      className={clsx(COLUMNS, "px-4 py-2.5 hover:bg-sunken/60 md:h-25 md:py-0")}
      style={{ "--session": colour } as CSSProperties}
      onPointerEnter={() => onPoint(id)}
      onPointerLeave={() => onPoint(null)}
    >
      <div className="flex min-w-0 flex-col justify-center">
        <Link
          prefetch={false}
          href={explorerLink(id)}
          title={asked ?? name}
          className={clsx("font-medium wrap-anywhere hover:underline", repeatsName ? "line-clamp-2" : "line-clamp-1")}
        >
          {repeatsName ? asked : name}
        </Link>
        {asked && !repeatsName && (
          <q title={asked} className="line-clamp-2 text-[0.8125rem] wrap-anywhere text-muted md:line-clamp-1">
            {asked}
          </q>
        )}
        <p className="flex items-center gap-x-2 text-xs/5 text-muted max-md:flex-wrap">
          <span className="md:truncate">
            {whenOf(session)} · {sourceName(source)}
            {counts.incarnations > 1 && ` · ${counted(counts.incarnations, "incarnation")}`}
          </span>
          {!quiet && counts.liveBranches > 0 && <Badge tone="ok">Live</Badge>}
          {governed && (
            <Badge tone="info" title="Guarded: its hooks ask Stemma before each call">
              <ShieldCheck aria-hidden /> <span className="md:sr-only">Guarded</span>
            </Badge>
          )}
          {counts.openReviews > 0 && <Badge tone="warn">{counted(counts.openReviews, "review")}</Badge>}
        </p>
        <div className="flex text-xs/6">
          <SessionWork session={session} projectId={projectId} />
        </div>
      </div>
      <Bar session={session} axis={axis} />
    </li>
  );
}

type TiesProps = { sessions: ProjectSession[]; ties: Tie[]; axis: Axis; pointed: string | null };

/** It lies over the rows, which have one height, and is stretched to them. */
function Ties({ sessions, ties, axis, pointed }: TiesProps): ReactNode {
  const rows = new Map(sessions.map((session, index) => [session.id, { index, end: axis.at(endOf(session)) }]));
  return (
    <div aria-hidden className={clsx(COLUMNS, "pointer-events-none absolute inset-0 grid-rows-1 px-4 max-md:hidden")}>
      <div className="col-start-2 mx-2">
        <svg
          viewBox={`0 0 1 ${sessions.length}`}
          preserveAspectRatio="none"
          className="size-full overflow-visible fill-none *:[vector-effect:non-scaling-stroke]"
        >
          {axis.days.map((day) => (
            <path key={day} d={`M${axis.at(day)} 0V${sessions.length}`} className="stroke-line" />
          ))}
          {ties.map(({ from, to, at, names }) => {
            const [earlier, later] = [rows.get(from), rows.get(to)];
            if (!earlier || !later) return null;
            const x = axis.at(at);
            const [start, y, end] = [Math.min(earlier.end, x), earlier.index + 0.5, later.index + 0.5];
            const isPointed = pointed === from || pointed === to;
            return (
              <path
                key={`${from} ${to}`}
                d={`M${start} ${y}Q${x} ${y} ${x} ${end}`}
                stroke={branchColour(sessions.length - 1 - earlier.index)}
                strokeWidth={Math.min(1 + names.length / 2, 3.5)}
                opacity={isPointed ? 1 : pointed ? 0.15 : 0.55}
              />
            );
          })}
        </svg>
      </div>
    </div>
  );
}

function Legend(): ReactNode {
  return (
    <ul
      aria-hidden
      className="flex flex-wrap items-center gap-x-4 text-xs text-muted [--session:var(--muted)] *:flex *:items-center *:gap-1.5"
    >
      <li>
        <span className={MARKS.file} /> file
      </li>
      <li>
        <span className={MARKS.commit} /> commit
      </li>
      <li>
        <span className={MARKS["pull-request"]} /> pull request
      </li>
      <li className="max-md:hidden!">
        <span className="h-0.5 w-4 bg-(--session)" /> shared work
      </li>
    </ul>
  );
}

export function Timeline({
  sessions,
  meetings,
  projectId,
}: {
  sessions: ProjectSession[];
  meetings: Meeting[];
  projectId: string;
}): ReactNode {
  const [pointed, setPointed] = useState<string | null>(null);
  const axis = useMemo(() => axisOf(sessions, dayOf), [sessions]);
  const ties = useMemo(() => tiesOf(meetings), [meetings]);
  const labelled: string[] = [];
  for (const day of axis.days) {
    const last = labelled.at(-1);
    if (!last || axis.at(day) - axis.at(last) >= LABEL_ROOM * (axis.at(day) > LAST_LABEL ? 2 : 1)) labelled.push(day);
  }

  return (
    <Card>
      <div className={clsx(COLUMNS, "border-b px-4 py-2")}>
        <Legend />
        <div aria-hidden className="relative mx-2 text-xs text-muted max-md:hidden">
          {labelled.map((day) => (
            <span
              key={day}
              className={clsx("absolute whitespace-nowrap", axis.at(day) > LAST_LABEL && "-translate-x-full")}
              style={{ left: percent(axis.at(day)) }}
            >
              {dayOf(day)}
            </span>
          ))}
        </div>
      </div>
      <div className="relative">
        <Ties sessions={sessions} ties={ties} axis={axis} pointed={pointed} />
        <ul aria-label="Sessions" className="divide-y">
          {sessions.map((session, index) => (
            <SessionRow
              key={session.id}
              session={session}
              projectId={projectId}
              axis={axis}
              colour={branchColour(sessions.length - 1 - index)}
              onPoint={setPointed}
            />
          ))}
        </ul>
      </div>
    </Card>
  );
}
