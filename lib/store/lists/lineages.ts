import type { Lineage, LineageLink, Page } from "@/lib/api/schemas/lineage";
import { type Caller, listedIn } from "@/lib/contract/caller";
import type { Event } from "@/lib/contract/events/catalogue";
import { versionsInForce } from "@/lib/contract/fleet/governance";
import { LIMITS } from "@/lib/contract/limits";
import { first, unique } from "@/lib/contract/lists";
import { isQuiet } from "@/lib/contract/projects/quiet";
import type { LineageRow, Rows } from "@/lib/contract/state/rows";
import type { Transaction } from "../database";
import { findFleetState } from "../fleets/outside";
import { NO_FLEET, readHead, type StoredHead } from "../ledger/head";
import type { LineageReader } from "../ledger/reader";
import { parseState } from "../ledger/states";
import { BATCH, TABLES } from "../ledger/tables";
import { type StoredEvent, toEvent } from "../log/events";
import type { Ordering, PageRequest } from "./keyset";
import { linksInReach } from "./links";
import { allOf, countUpTo, equal, type ListedState, pageOfTable } from "./listing";
import { type Reach, reachable } from "./reach";

function toLineage(stored: StoredHead, row: LineageRow, links: LineageLink[]): Lineage {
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
  const { adopted, firstIdentityVersion, ...shown } = row;
  const lastRecordAt = stored.lastRecordAt || null;
  return {
    ...shown,
    links,
    fleetId: listedIn(row),
    governed: row.fleetId !== null,
    lastRecordAt,
    quiet: isQuiet(lastRecordAt, new Date().toISOString()),
    seq,
    lastActivityAt,
    counts,
  };
}

/** With the versions that are in force, which its log may have yet to take in from its fleet. Only a caller gets links. */
async function showLineages(tx: Transaction, caller: Caller | undefined, heads: StoredHead[]): Promise<Lineage[]> {
  const fleetIds = unique(heads.map(({ fleetId }) => fleetId)).filter((id) => id !== NO_FLEET);
  const fleets = await Promise.all(fleetIds.map((id) => findFleetState(tx, id)));
  const parsed = heads.map((head) => ({ head, row: parseState("lineage", head) }));
  const linksOf =
    caller &&
    (await linksInReach(
      tx,
      caller,
      parsed.map(({ row }) => row),
    ));
  return parsed.map(({ head, row }) => {
    const fleet = fleets[fleetIds.indexOf(head.fleetId)];
    return toLineage(
      head,
      fleet && row.fleetId ? { ...row, ...versionsInForce(row, fleet) } : row,
      linksOf?.(row) ?? [],
    );
  });
}

export async function findLineage(tx: Transaction, id: string, caller?: Caller): Promise<Lineage | null> {
  const head = await readHead(tx, id, { lock: false });
  return head && first(await showLineages(tx, caller, [head]));
}

export async function pageOfLineages(
  tx: Transaction,
  reach: Reach,
  page: PageRequest,
  sort: "recordedAt" | "lastActivityAt" | "lastRecordAt",
  caller?: Caller,
): Promise<Page<Lineage>> {
  const listing = {
    table: "Lineage",
    where: reachable(reach, "id"),
    ordering: { [sort]: "text", id: "text" } as const,
  };
  const { items, next } = await pageOfTable<StoredHead>(tx, listing, page);
  return { items: await showLineages(tx, caller, items), next };
}

export type ListedKind = "incarnation" | "commitment" | "effect" | "policy" | "identity";

const orderingOf = (kind: ListedKind): Ordering => ({ [kind === "incarnation" ? "ordinal" : "seq"]: "int" });

/** One lineage's rows of a kind, in the order of their creation. */
export async function pageOfRows<K extends ListedKind>(
  tx: Transaction,
  kind: K,
  { lineageId, status }: { lineageId: string; status?: string },
  page: PageRequest,
): Promise<Page<Rows[K]>> {
  const where = allOf(equal("lineageId", lineageId), equal("status", status));
  const ordering = orderingOf(kind);
  const { items, ...rest } = await pageOfTable<ListedState>(tx, { table: TABLES[kind].name, where, ordering }, page);
  return { items: items.map((row) => parseState(kind, row)), ...rest };
}

/** The same as of an event. The table has only today's status, so it looks through pages until it has enough. */
export async function pageOfRowsThen<K extends ListedKind>(
  then: LineageReader,
  kind: K,
  status: string | undefined,
  page: PageRequest,
): Promise<Page<Rows[K]>> {
  const listing = {
    table: TABLES[kind].name,
    where: allOf(equal("lineageId", then.lineageId), [`t."seq" <= ?`, then.seq]),
    ordering: orderingOf(kind),
  };
  const items: Rows[K][] = [];
  let { cursor } = page;
  const total =
    page.total && !cursor && !status
      ? await countUpTo(then.tx, listing.table, listing.where, LIMITS.countedItems)
      : undefined;
  do {
    const found = await pageOfTable<{ key: string }>(then.tx, listing, {
      order: page.order,
      cursor,
      limit: status ? BATCH : page.limit,
    });
    const rows = await then.ask((facts) =>
      facts.needAll(
        kind,
        found.items.map(({ key }) => key),
      ),
    );
    for (const [index, row] of rows.entries()) {
      if (status && "status" in row && row.status !== status) continue;
      if (items.push(row) < page.limit) continue;
      return { items, total, next: index < rows.length - 1 ? (found.items[index]?.cursor ?? null) : found.next };
    }
    cursor = found.next ?? undefined;
  } while (cursor);
  return { items, total, next: null };
}

export async function pageOfEvents(
  tx: Transaction,
  { lineageId, type, asOf }: { lineageId: string; type?: string; asOf?: number },
  page: PageRequest,
): Promise<Page<Event>> {
  const where = allOf(equal("lineageId", lineageId), equal("type", type), asOf !== undefined && [`t."seq" <= ?`, asOf]);
  const { items, ...rest } = await pageOfTable<StoredEvent>(
    tx,
    { table: "Event", where, ordering: { seq: "int" } },
    page,
  );
  return { items: items.map(toEvent), ...rest };
}

export async function sizeOf(
  tx: Transaction,
  lineageId: string,
): Promise<Record<"incarnations" | "commitments" | "effects", number>> {
  const count = (table: string): Promise<number> =>
    countUpTo(tx, table, allOf(equal("lineageId", lineageId)), Number.MAX_SAFE_INTEGER);
  return {
    incarnations: await count("Incarnation"),
    commitments: await count("Commitment"),
    effects: await count("Effect"),
  };
}
