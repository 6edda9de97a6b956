import type { Event } from "@/lib/contract/events/catalogue";
import type { Lineage, Page } from "@/lib/contract/schema/lineage";
import type { Rows } from "@/lib/contract/state/rows";
import { database, type Transaction } from "./database";
import { toEvent } from "./events";
import type { Lineage as StoredLineage } from "./generated/sqlite/client";
import { findPage, type PageRequest } from "./keyset";
import { parseState } from "./ledger/states";
import { pageOfTable } from "./listing";
import { type Reach, reachable } from "./reach";

export function toLineage(stored: StoredLineage): Lineage {
  const {
    seq,
    lastActivityAt,
    incarnations,
    liveBranches,
    quarantined,
    openCommitments,
    unconfirmedEffects,
    openReviews,
  } = stored;
  const counts = { incarnations, liveBranches, quarantined, openCommitments, unconfirmedEffects, openReviews };
  return { ...parseState("lineage", stored), seq, lastActivityAt, counts };
}

export async function findLineage(tx: Transaction, id: string): Promise<Lineage | null> {
  const stored = await tx.lineage.findUnique({ where: { id } });
  return stored && toLineage(stored);
}

export async function pageOfLineages(
  reach: Reach,
  page: PageRequest,
  sort: "recordedAt" | "lastActivityAt",
): Promise<Page<Lineage>> {
  const listing = {
    table: "Lineage",
    where: reachable(reach, "id"),
    ordering: { [sort]: "text", id: "text" } as const,
  };
  const { items, next } = await pageOfTable<StoredLineage>(await database(), listing, page);
  return { items: items.map(toLineage), next };
}

export type ListedKind = "incarnation" | "commitment" | "effect" | "policy" | "identity";

type FindRows = { findMany(args: object): Promise<{ state: string }[]> };

/** One lineage's rows of a kind, in the order of their creation. */
export function pageOfRows<K extends ListedKind>(
  tx: Transaction,
  kind: K,
  where: { lineageId: string; status?: string },
  page: PageRequest,
): Promise<Page<Rows[K]>> {
  const table: FindRows = tx[kind];
  const ordering = { [kind === "incarnation" ? "ordinal" : "seq"]: "int" } as const;
  return findPage(
    page,
    ordering,
    ({ after, ...args }) => table.findMany({ where: { ...where, ...after }, ...args }),
    (row) => parseState(kind, row),
  );
}

export function pageOfEvents(
  tx: Transaction,
  where: { lineageId: string; type?: string },
  page: PageRequest,
): Promise<Page<Event>> {
  return findPage(
    page,
    { seq: "int" },
    ({ after, ...args }) => tx.event.findMany({ where: { ...where, ...after }, ...args }),
    toEvent,
  );
}

export async function sizeOf(
  tx: Transaction,
  lineageId: string,
): Promise<Record<"incarnations" | "commitments" | "effects", number>> {
  const all = { where: { lineageId } };
  return {
    incarnations: await tx.incarnation.count(all),
    commitments: await tx.commitment.count(all),
    effects: await tx.effect.count(all),
  };
}
