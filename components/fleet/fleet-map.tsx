"use client";

import clsx from "clsx";
import Link from "next/link";
import { type ReactNode, useMemo, useState } from "react";
import type { MapMark, FleetMap } from "@/lib/api/schemas/fleet-views";
import { type Meeting, layOutFleetMap, type MapLayout } from "@/lib/layout/fleet-map";
import { explorerLink } from "../review/links";
import { branchColour } from "../ui/branch-colour";
import { Card } from "../ui/card";
import { Tooltip } from "../ui/tooltip";
import { useWidth } from "../use-width";
import { fleetLink } from "./links";
import { Mention } from "./mention";

const ROW_HEIGHT = 26;
const MARK_WIDTH = 16;
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const DAY_MS = 86_400_000;

const percent = (share: number): string => `${share * 100}%`;

function axisFormat(span: number): Intl.DateTimeFormat {
  const time = { hour: "2-digit", minute: "2-digit" } as const;
  const day = { day: "numeric", month: "short" } as const;
  if (span < 5000) return new Intl.DateTimeFormat("en-GB", { ...time, second: "2-digit", fractionalSecondDigits: 2 });
  if (span > 8 * DAY_MS) return new Intl.DateTimeFormat("en-GB", day);
  return new Intl.DateTimeFormat("en-GB", span > DAY_MS / 24 ? { ...day, ...time } : { ...time, second: "2-digit" });
}

const LOOKS = {
  done: "border-ink bg-ink",
  open: "border-ink bg-surface",
  waiting: "border-warn bg-warn-soft ring-2 ring-warn/40",
  gone: "border-dotted border-control bg-surface",
};

const LOOK_OF: Record<MapMark["status"], keyof typeof LOOKS> = {
  confirmed: "done",
  discharged: "done",
  active: "open",
  unconfirmed: "waiting",
  contested: "waiting",
  absent: "gone",
  released: "gone",
  violated: "gone",
};

function Glyph({ kind, look }: { kind: MapMark["kind"]; look: keyof typeof LOOKS }): ReactNode {
  return (
    <span
      aria-hidden
      className={clsx(
        "block shrink-0 border-[1.5px]",
        LOOKS[look],
        kind === "effect" ? "size-2.5 rounded-full" : "size-[9px] rotate-45",
      )}
    />
  );
}

function Legend(): ReactNode {
  const entries = [
    ["effect", "done", "Act"],
    ["commitment", "open", "Promise owed"],
    ["commitment", "done", "Promise kept"],
    ["commitment", "waiting", "Contested or in doubt"],
    ["commitment", "gone", "Dropped or absent"],
  ] as const;
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted">
      {entries.map(([kind, look, label]) => (
        <li key={label} className="flex items-center gap-1.5">
          <Glyph kind={kind} look={look} />
          {label}
        </li>
      ))}
    </ul>
  );
}

const middleOf = (row: number): number => (row + 0.5) * ROW_HEIGHT;

/** Each leg runs under its older row and then straight up, since a diagonal would pass through other rows' marks. */
function pathThrough({ marks }: Meeting, width: number, drop: number): string {
  const legs = marks.slice(1).map((lower, index) => {
    const upper = marks[index] ?? lower;
    const [from, to, level] = [lower.x * width, upper.x * width, middleOf(lower.row) + drop];
    const bend = Math.max(-5, Math.min(5, (to - from) / 2));
    const under = `V${level - 5}Q${from} ${level} ${from + bend} ${level}H${to - bend}Q${to} ${level} ${to} ${level - 5}`;
    return `M${from} ${middleOf(lower.row)}${Math.abs(to - from) < MARK_WIDTH / 2 ? `H${to}` : under}V${middleOf(upper.row)}`;
  });
  return legs.join("");
}

type LinesProps = Pick<MapLayout, "rows" | "meetings"> & { width: number; isLit: (mentions: string[]) => boolean };

function Lines({ rows, meetings, width, isLit }: LinesProps): ReactNode {
  return (
    <svg aria-hidden className="absolute inset-0 size-full overflow-visible" fill="none" strokeLinecap="round">
      {TICKS.map((x) => (
        <path key={x} d={`M${x * width} 0V${rows.length * ROW_HEIGHT}`} stroke="var(--line)" />
      ))}
      {rows.map(({ id, from, to }, row) => (
        <g key={id} stroke="var(--line-strong)">
          <path d={`M0 ${middleOf(row)}H${from * width}`} strokeDasharray="1 5" />
          <path d={`M${from * width} ${middleOf(row)}H${to * width}`} strokeWidth={4} />
        </g>
      ))}
      {meetings.map((meeting, index) => (
        <path
          key={index}
          d={pathThrough(meeting, width, 10 + 3 * (index % 2))}
          stroke={branchColour(index)}
          strokeWidth={1.75}
          opacity={isLit(meeting.mentions) ? 1 : 0.15}
        />
      ))}
    </svg>
  );
}

/** Conversations on a time axis, joined where they touch the same target, subject or creditor. */
export function FleetMapView({ fleetId, map }: { fleetId: string; map: FleetMap }): ReactNode {
  const [width, measured] = useWidth();
  const { rows, meetings, start, end } = useMemo(() => layOutFleetMap(map, MARK_WIDTH / (width || 800)), [map, width]);
  const [pointed, setPointed] = useState<string[]>();
  const format = axisFormat(end - start);
  const isLit = (mentions: string[]): boolean => !pointed || mentions.some((mention) => pointed.includes(mention));
  const pointing = (mentions: string[]): object => {
    const [enter, leave] = [() => setPointed(mentions), () => setPointed(undefined)];
    return { onMouseEnter: enter, onFocus: enter, onMouseLeave: leave, onBlur: leave };
  };

  return (
    <Card>
      <div
        role="group"
        aria-label="Map"
        className="grid grid-cols-[fit-content(6.5rem)_minmax(0,1fr)] gap-x-4 pt-3 pr-6 pb-2 pl-4 sm:grid-cols-[fit-content(13rem)_minmax(0,1fr)]"
      >
        <ul aria-label="Conversations on the map" className="min-w-0 text-xs">
          {rows.map(({ id, name, marks }) => (
            <li key={id} style={{ height: ROW_HEIGHT }} className="flex items-center">
              <Link
                prefetch={false}
                href={explorerLink(id)}
                title={name}
                className={clsx(
                  "truncate rounded py-1 hover:underline",
                  pointed && isLit(marks.flatMap(({ mentions }) => mentions)) ? "font-medium" : "text-muted",
                )}
              >
                {name}
              </Link>
            </li>
          ))}
        </ul>
        <div ref={measured} className="relative">
          <Lines rows={rows} meetings={meetings} width={width} isLit={isLit} />
          {rows.flatMap(({ id, name, marks }) =>
            marks.map(({ kind, key, x, row, title, status, mentions }) => (
              <Tooltip key={`${id} ${kind} ${key}`} content={`${title} (${status})`}>
                <Link
                  prefetch={false}
                  href={mentions[0] ? fleetLink(fleetId, { about: mentions[0] }) : explorerLink(id)}
                  aria-label={`${name}: ${title} (${status})`}
                  style={{ left: percent(x), top: middleOf(row) }}
                  className={clsx(
                    "absolute grid h-6 w-4 -translate-1/2 place-items-center rounded",
                    !isLit(mentions) && "opacity-25",
                  )}
                  {...pointing(mentions)}
                >
                  <Glyph kind={kind} look={LOOK_OF[status]} />
                </Link>
              </Tooltip>
            )),
          )}
        </div>
        <div aria-hidden className="relative col-start-2 mt-2 h-4 text-[0.6875rem] whitespace-nowrap text-faint">
          {TICKS.map((x) => (
            <span
              key={x}
              style={{ left: percent(x), translate: percent(x % 1 > 0 ? -0.5 : -x) }}
              className={clsx("absolute", x % 1 > 0 && "max-md:hidden")}
            >
              {format.format(start + x * (end - start))}
            </span>
          ))}
        </div>
      </div>
      <div className="flex flex-col gap-2 border-t px-4 py-3">
        {meetings.length > 0 && (
          <ul aria-label="Where they meet" className="flex flex-wrap gap-x-5 gap-y-1 text-xs/5">
            {meetings.map(({ mentions, marks }, index) => (
              <li
                key={index}
                className="flex min-w-0 flex-wrap items-center gap-x-1.5 wrap-anywhere"
                {...pointing(mentions)}
              >
                <span aria-hidden className="h-0.5 w-4 rounded" style={{ background: branchColour(index) }} />
                {mentions.map((mention) => (
                  <Mention key={mention} text={mention} />
                ))}
                <span className="text-muted">in {marks.length} of these</span>
              </li>
            ))}
          </ul>
        )}
        <Legend />
      </div>
    </Card>
  );
}
