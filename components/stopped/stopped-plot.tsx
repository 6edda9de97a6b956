import { type ReactNode, useState } from "react";
import { listOf } from "@/components/words";
import type { RefusalSummary } from "@/lib/api/schemas/limits";
import { showAmount } from "@/lib/contract/amounts";
import { first } from "@/lib/contract/lists";
import { counted } from "@/lib/contract/words";

const dayName = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

export const stoppedInWords = ({ acts, amounts }: Pick<RefusalSummary, "acts" | "amounts">): string =>
  counted(acts, "act") + (amounts.length > 0 ? `, for ${listOf(amounts.map(showAmount))}` : "");

/** One bar a day, as tall as the number of acts that were first stopped on it. */
export function StoppedPlot({ days }: Pick<RefusalSummary, "days">): ReactNode {
  const [pointed, setPointed] = useState<string>();
  const busiest = days.reduce((a, b) => (b.acts >= a.acts ? b : a));
  const shown = days.find(({ day }) => day === pointed) ?? busiest;
  const nameOf = (day: string): string => dayName.format(new Date(day));

  return (
    <figure className="min-w-0" onPointerLeave={() => setPointed(undefined)}>
      <figcaption aria-hidden className="mb-1.5 truncate text-xs text-muted">
        {shown === busiest && !pointed ? "Most on " : ""}
        {nameOf(shown.day)}: {stoppedInWords(shown)}
      </figcaption>
      <ul aria-label="Acts stopped on each day" className="flex h-20 gap-px border-b border-line-strong sm:gap-0.5">
        {days.map((one) => (
          <li
            key={one.day}
            aria-hidden={one.acts === 0}
            className="relative flex flex-1 items-end hover:bg-hover"
            onPointerEnter={() => setPointed(one.day)}
          >
            <span className="sr-only">
              {nameOf(one.day)}: {stoppedInWords(one)}
            </span>
            {one.acts > 0 && (
              <span
                className="min-h-0.5 w-full rounded-t-xs bg-accent"
                style={{ height: `${(100 * one.acts) / busiest.acts}%` }}
              />
            )}
          </li>
        ))}
      </ul>
      <p aria-hidden className="mt-1 flex justify-between text-xs text-faint">
        <span>{nameOf(first(days).day)}</span>
        <span>Today (UTC)</span>
      </p>
    </figure>
  );
}
