"use client";

import { type ReactNode, useSyncExternalStore } from "react";

const MINUTE = 60_000;
const UNITS = [
  ["year", 365 * 24 * 60],
  ["month", 30 * 24 * 60],
  ["day", 24 * 60],
  ["hour", 60],
  ["minute", 1],
] as const;

const relative = new Intl.RelativeTimeFormat("en-GB");
const exact = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "long" });

function describe(at: string): string {
  const minutes = (Date.parse(at) - Date.now()) / MINUTE;
  const unit = UNITS.find(([, length]) => Math.abs(minutes) >= length);
  if (unit) return relative.format(Math.round(minutes / unit[1]), unit[0]);
  return minutes > 0.1 ? "in under a minute" : "just now";
}

export function everyHalfMinute(tick: () => void): () => void {
  const timer = setInterval(tick, MINUTE / 2);
  return () => clearInterval(timer);
}

/** "3 hours ago" or "in 2 days", with the exact time on hover. */
export function RelativeTime({ at, className }: { at: string; className?: string }): ReactNode {
  const read = (): string => describe(at);
  const words = useSyncExternalStore(everyHalfMinute, read, read);
  const title = Number.isNaN(Date.parse(at)) ? at : exact.format(new Date(at));
  return (
    <time dateTime={at} title={title} className={className} suppressHydrationWarning>
      {words}
    </time>
  );
}
