import type { Kind, Rows } from "@/lib/contract/state/rows";
import { processWide } from "../../process-wide";
import type { StoredHead } from "./head";

// What this process knew of a lineage when it last wrote there. Rows follow from the log, so they are still true
// whenever the lineage's head is the same. That is checked under its lock: nothing here is ever taken on trust.

/** The rows that write after write reads. */
const KINDS = new Set<Kind>(["incarnation", "branch", "policy"]);
const MOST_ROWS = 20_000;

export class RecentRows {
  private readonly rows = new Map<string, Rows[Kind]>();

  get size(): number {
    return this.rows.size;
  }

  get(kind: Kind, key: string): Rows[Kind] | undefined {
    return KINDS.has(kind) ? this.rows.get(`${kind} ${key}`) : undefined;
  }

  set(kind: Kind, key: string, row: Rows[Kind]): void {
    if (KINDS.has(kind)) this.rows.set(`${kind} ${key}`, row);
  }
}

export type Recent = { head: StoredHead; rows: RecentRows };

const held = processWide("recent lineages", () => ({ lineages: new Map<string, Recent>(), weight: 0 }));

const weightOf = ({ rows }: Recent): number => rows.size + 1;

/** Hands it over, so that only one write at a time has it. */
export function takeRecent(lineageId: string): Recent | undefined {
  const recent = held.lineages.get(lineageId);
  if (!recent) return undefined;
  held.lineages.delete(lineageId);
  held.weight -= weightOf(recent);
  return recent;
}

export function keepRecent(lineageId: string, recent: Recent): void {
  takeRecent(lineageId);
  if (weightOf(recent) > MOST_ROWS / 4) return;
  held.lineages.set(lineageId, recent);
  held.weight += weightOf(recent);
  if (held.weight <= MOST_ROWS) return;
  for (const oldest of held.lineages.keys()) if (takeRecent(oldest) && held.weight <= MOST_ROWS * 0.9) break;
}

export const isCurrent = ({ head }: Recent, stored: StoredHead | null): boolean =>
  head.hash === stored?.hash && head.rebuiltAt === stored.rebuiltAt;
