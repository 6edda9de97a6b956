import type { Page } from "@/lib/api/schemas/lineage";
import type { LineageFilters } from "@/lib/api/schemas/overview";
import { topics } from "@/lib/contract/fleet/filings";
import type { Kind, Rows } from "@/lib/contract/state/rows";
import type { Transaction } from "../database";
import { NO_FLEET } from "../ledger/head";
import { parseState } from "../ledger/states";
import { TABLES, type TableKind } from "../ledger/tables";
import { jsonText, query } from "../sql";
import type { Ordering, PageRequest } from "./keyset";
import { type Condition, type ListedState, allOf, equal, pageOfTable } from "./listing";
import { type Reach, reachable } from "./reach";

export type Found<K extends Kind> = { lineageId: string; row: Rows[K] };

export type CommitmentFilter = Reach & {
  status?: string;
  creditor?: string;
  /** Part of a creditor's name, in any case. */
  search?: string;
  /** Keeps the active ones that were due before this time. */
  overdueAt?: string;
};

async function pageOf<K extends TableKind>(
  tx: Transaction,
  kind: K,
  where: Condition,
  ordering: Ordering,
  page: PageRequest,
): Promise<Page<Found<K>>> {
  const { items, ...rest } = await pageOfTable<ListedState>(tx, { table: TABLES[kind].name, where, ordering }, page);
  return { items: items.map((stored) => ({ lineageId: stored.lineageId, row: parseState(kind, stored) })), ...rest };
}

export function pageOfCommitments(
  tx: Transaction,
  { status, creditor, search, overdueAt, ...reach }: CommitmentFilter,
  page: PageRequest,
  sort: "creditor" | "dueAt" = "creditor",
): Promise<Page<Found<"commitment">>> {
  const where = allOf(
    equal("status", status),
    equal("creditor", creditor),
    search && [`LOWER(t."creditor") LIKE LOWER(?) ESCAPE '!'`, `%${search.replace(/[!%_]/g, "!$&")}%`],
    overdueAt && [`t."status" = 'active' AND t."dueAt" < ?`, overdueAt],
    reachable(reach),
  );
  return pageOf(tx, "commitment", where, { [sort]: "text", lineageId: "text", seq: "int" }, page);
}

export type EffectFilter = Reach & { status?: string; action?: string; target?: string; for?: string };

/** Oldest first. In a fleet, a target or a creditor is found through its index; elsewhere every effect is looked at. */
export function pageOfEffects(
  tx: Transaction,
  filter: EffectFilter,
  page: PageRequest,
): Promise<Page<Found<"effect">>> {
  const { status, action, target, for: creditor, ...reach } = filter;
  const mentioned = target ?? creditor;
  const filed = `(t."lineageId", t."key") IN (SELECT f."lineageId", f."key" FROM "Filing" AS f WHERE f."topic" = ? AND f."kind" = 'effect')`;
  const members = Object.entries({ action, target, for: creditor });
  const where = allOf(
    equal("status", status),
    reach.fleetId && mentioned ? [filed, topics.about(reach.fleetId, mentioned)] : undefined,
    ...members.map(
      ([member, value]): Condition | false => value !== undefined && [`${jsonText("t", member)} = ?`, value],
    ),
    reachable(reach),
  );
  return pageOf(tx, "effect", where, { occurredAt: "text", lineageId: "text", seq: "int" }, page);
}

export function pageOfUnconfirmed(tx: Transaction, reach: Reach, page: PageRequest): Promise<Page<Found<"effect">>> {
  const where = allOf(equal("status", "unconfirmed"), reachable(reach));
  return pageOf(tx, "effect", where, { lineageId: "text", seq: "int" }, page);
}

export function pageOfQuarantined(
  tx: Transaction,
  reach: Reach,
  page: PageRequest,
): Promise<Page<Found<"incarnation">>> {
  const where = allOf(equal("status", "quarantined"), reachable(reach));
  return pageOf(tx, "incarnation", where, { lineageId: "text", ordinal: "int" }, page);
}

/** Hops along the column's index from each value to the next, where DISTINCT would read every row. */
async function distinct(
  tx: Transaction,
  table: string,
  column: string,
  where: Condition,
  atMost: number,
): Promise<string[]> {
  const [sql, ...params] = where;
  const after = (value: string): string =>
    `(SELECT t."${column}" FROM "${table}" AS t WHERE t."${column}" > ${value} AND ${sql} ORDER BY t."${column}" LIMIT 1)`;
  const rows = await query<{ value: string }>(
    tx,
    `WITH RECURSIVE hop("value", "n") AS (
       SELECT ${after("''")}, 1
       UNION ALL SELECT ${after(`hop."value"`)}, "n" + 1 FROM hop WHERE "value" IS NOT NULL AND "n" < ?
     ) SELECT "value" FROM hop WHERE "value" IS NOT NULL ORDER BY "n"`,
    [...params, ...params, atMost],
  );
  return rows.map(({ value }) => value);
}

/** Conversations' labels, such as their threads', are offered only within their fleet. */
export async function lineageFilters(tx: Transaction, reach: Reach, atMost: number): Promise<LineageFilters> {
  const offered = allOf(equal("fleetId", reach.fleetId ?? NO_FLEET), reachable(reach));
  return {
    labels: await distinct(tx, "LineageLabel", "label", offered, atMost),
    sources: await distinct(tx, "Lineage", "source", reachable(reach, "id"), atMost),
  };
}
