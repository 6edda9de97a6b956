import type { Event } from "@/lib/contract/events/catalogue";
import { versionsInForce } from "@/lib/contract/fleet/governance";
import { unique, first } from "@/lib/contract/lists";
import type { Lineage, Page } from "@/lib/api/schemas/lineage";
import type { Rows, LineageRow } from "@/lib/contract/state/rows";
import type { Transaction } from "../database";
import { findFleetState } from "../fleets/outside";
import { type StoredHead, NO_FLEET, readHead } from "../ledger/head";
import { parseState } from "../ledger/states";
import { toEvent } from "../log/events";
import { findPage, type PageRequest } from "./keyset";
import { pageOfTable } from "./listing";
import { type Reach, reachable } from "./reach";

function toLineage(stored: StoredHead, row: LineageRow): Lineage {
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
  return { ...shown, seq, lastActivityAt, counts };
}

/** With the versions that are in force, which its log may have yet to take in from its fleet. */
async function showLineages(tx: Transaction, heads: StoredHead[]): Promise<Lineage[]> {
  const fleetIds = unique(heads.map(({ fleetId }) => fleetId)).filter((id) => id !== NO_FLEET);
  const fleets = await Promise.all(fleetIds.map((id) => findFleetState(tx, id)));
  return heads.map((head) => {
    const row = parseState("lineage", head);
    const fleet = fleets[fleetIds.indexOf(head.fleetId)];
    return toLineage(head, fleet ? { ...row, ...versionsInForce(row, fleet) } : row);
  });
}

export async function findLineage(tx: Transaction, id: string): Promise<Lineage | null> {
  const head = await readHead(tx, id, { lock: false });
  return head && first(await showLineages(tx, [head]));
}

export async function pageOfLineages(
  tx: Transaction,
  reach: Reach,
  page: PageRequest,
  sort: "recordedAt" | "lastActivityAt",
): Promise<Page<Lineage>> {
  const listing = {
    table: "Lineage",
    where: reachable(reach, "id"),
    ordering: { [sort]: "text", id: "text" } as const,
  };
  const { items, next } = await pageOfTable<StoredHead>(tx, listing, page);
  return { items: await showLineages(tx, items), next };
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
