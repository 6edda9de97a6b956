import type { GraphNode } from "./graph";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

export function durationOf(from: string, to: string): string {
  const seconds = Math.round((Date.parse(to) - Date.parse(from)) / 1000);
  if (seconds < 1) return "under 1 s";
  if (seconds < MINUTE) return `${seconds} s`;
  if (seconds < 2 * HOUR) return `${Math.round(seconds / MINUTE)} min`;
  return seconds < 2 * DAY ? `${Math.round(seconds / HOUR)} h` : `${Math.round(seconds / DAY)} days`;
}

/** A card's caption with the reader's own time of day. Once it has ended, how long it ran stands for its status. */
export function withTimes(caption: string, { operation, createdAt, endedAt }: GraphNode): string {
  const began = clock.format(new Date(createdAt));
  return endedAt ? `${operation} · ${began} · ${durationOf(createdAt, endedAt)}` : `${caption} · ${began}`;
}
