import { execFileSync } from "node:child_process";
import { chromium, type Browser } from "@playwright/test";
import { launchOptions } from "../lib/browser.mjs";

export { startServer, type Server } from "../../e2e/support/server";
export { createScratchStore, type ScratchStore } from "../../lib/store/testing/scratch-store";

/** One row of the table. An `<area>.bench.ts` file's default export is an async function that returns its rows. */
export interface Result {
  what: string;
  measured: string;
  against: string;
  ratio: string;
  target: string;
  met: boolean;
}

interface Comparison {
  what: string;
  value: number;
  /** What `baseline` measures, such as "a lineage of 100". */
  against: string;
  baseline: number;
  /** "ms" unless given. */
  unit?: string;
}

const figure = (value: number): string => value.toLocaleString("en-GB", { maximumSignificantDigits: 3 });

function row({
  what,
  value,
  against,
  baseline,
  unit = "ms",
}: Comparison): Pick<Result, "what" | "measured" | "against"> {
  return { what, measured: `${figure(value)} ${unit}`, against: `${against}: ${figure(baseline)} ${unit}` };
}

export function atMostTimes(limit: number, comparison: Comparison): Result {
  const ratio = comparison.value / comparison.baseline;
  return { ...row(comparison), ratio: `${figure(ratio)}×`, target: `at most ${limit}×`, met: ratio <= limit };
}

/** For rates, where more is better. */
export function atLeastTimes(limit: number, comparison: Comparison): Result {
  const ratio = comparison.value / comparison.baseline;
  return { ...row(comparison), ratio: `${figure(ratio)}×`, target: `at least ${limit}×`, met: ratio >= limit };
}

export function timesFaster(limit: number, comparison: Comparison): Result {
  const ratio = comparison.baseline / comparison.value;
  return { ...row(comparison), ratio: `${figure(ratio)}× faster`, target: `${limit}× faster`, met: ratio >= limit };
}

/** For a size or a count, which has no baseline. */
export function under(limit: number, { what, value, unit }: { what: string; value: number; unit: string }): Result {
  const target = `under ${limit} ${unit}`;
  return { what, measured: `${figure(value)} ${unit}`, against: "", ratio: "", target, met: value < limit };
}

export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil((values.length * percent) / 100) - 1)] ?? NaN;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Each case's median time in milliseconds. The cases take turns, so that a noisy machine slows all alike. */
export async function sideBySide<Name extends string>(
  cases: Record<Name, (round: number) => unknown>,
  { rounds = 30, warmUp = 5 }: { rounds?: number; warmUp?: number } = {},
): Promise<Record<Name, number>> {
  const runs = (Object.keys(cases) as Name[]).map((name) => ({ name, times: [] as number[] }));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const { name, times } of round % 2 ? runs.toReversed() : runs) {
      const time = await timed(() => cases[name](round));
      if (round >= warmUp) times.push(time);
    }
  }
  return Object.fromEntries(runs.map(({ name, times }) => [name, percentile(times, 50)])) as Record<Name, number>;
}

/** A process's resident memory, in MB. */
export function memoryOf(pid: number): number {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch(launchOptions());
}
