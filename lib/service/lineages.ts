import type { ListedEvent } from "@/lib/api/schemas/events";
import type { Lineage, Page } from "@/lib/api/schemas/lineage";
import type { HeldCommitment } from "@/lib/api/schemas/overview";
import { type Caller, requireRole } from "@/lib/contract/caller";
import type { Event } from "@/lib/contract/events/catalogue";
import { conversationId } from "@/lib/contract/fleet/membership";
import { showEffect, showIncarnation } from "@/lib/contract/manifest";
import { Refusal } from "@/lib/contract/refusal";
import type { Effect, Incarnation } from "@/lib/contract/schema/manifest";
import { fleetOfLog } from "@/lib/contract/state/kinds";
import type { Rows } from "@/lib/contract/state/rows";
import { database } from "@/lib/store/database";
import type { LineageReader } from "@/lib/store/ledger/reader";
import type { PageRequest } from "@/lib/store/lists/keyset";
import {
  findLineage,
  type ListedKind,
  pageOfEvents,
  pageOfLineages,
  pageOfRows,
  pageOfRowsThen,
} from "@/lib/store/lists/lineages";
import { keptByErasures } from "@/lib/store/log/erased";
import { eventsOf } from "@/lib/store/log/events";
import { confinementOf, notFound, reachOf, read, requireFleet } from "./access";
import { withHolders } from "./holders";
import { record, write, type WriteOptions } from "./write";

export type LineageQuery = PageRequest & {
  fleet?: string;
  conversation?: string;
  standalone?: boolean;
  label?: string[];
  source?: string;
  unlisted?: boolean;
  sort?: "created" | "activity";
};
export type RowQuery = PageRequest & { status?: string; asOf?: number };

/** The id that a fleet's conversation has or would have. */
async function lineageOfConversation(
  caller: Caller,
  fleetId: string | undefined,
  conversation: string,
): Promise<string> {
  if (!fleetId) throw new Refusal("invalid-request", "conversation: a key belongs to a fleet. Give 'fleet' too.");
  return conversationId(await requireFleet(caller, fleetId, "fleet"), conversation);
}

export async function listLineages(
  caller: Caller,
  { fleet, conversation, standalone, label, source, unlisted, sort, ...page }: LineageQuery,
): Promise<Page<Lineage>> {
  if (standalone && (fleet || confinementOf(caller))) return { items: [], next: null };
  const lineageId = conversation && (await lineageOfConversation(caller, fleet, conversation));
  const reach = reachOf(caller, { lineageId, fleetId: standalone ? null : fleet, labels: label, source, unlisted });
  return pageOfLineages(await database(), reach, page, sort === "activity" ? "lastActivityAt" : "recordedAt", caller);
}

export async function getLineage(caller: Caller, id: string): Promise<Lineage> {
  const lineage = fleetOfLog(id) === null && (await read(caller, id, ({ tx }) => findLineage(tx, id, caller)));
  if (!lineage) throw notFound("lineage", id);
  return lineage;
}

function listShown<K extends ListedKind, Item>(
  caller: Caller,
  lineageId: string,
  kind: K,
  { status, asOf, ...page }: RowQuery,
  show: (reader: LineageReader, rows: Rows[K][]) => Item[] | Promise<Item[]>,
): Promise<Page<Item>> {
  return read(caller, lineageId, async (present) => {
    const reader = asOf ? await present.asOf(asOf) : present;
    const { items, ...rest } = await (asOf
      ? pageOfRowsThen(reader, kind, status, page)
      : pageOfRows(reader.tx, kind, { lineageId, status }, page));
    return { items: await show(reader, items), ...rest };
  });
}

export function listRows<K extends ListedKind, Item>(
  caller: Caller,
  lineageId: string,
  kind: K,
  query: RowQuery,
  show: (row: Rows[K]) => Item,
): Promise<Page<Item>> {
  return listShown(caller, lineageId, kind, query, (_, rows) => rows.map(show));
}

export const listIncarnations = (caller: Caller, id: string, query: RowQuery): Promise<Page<Incarnation>> =>
  listRows(caller, id, "incarnation", query, (row) => showIncarnation(id, row));

export const listCommitments = (caller: Caller, id: string, query: RowQuery): Promise<Page<HeldCommitment>> =>
  listShown(caller, id, "commitment", query, withHolders);

export const listEffects = (caller: Caller, id: string, query: RowQuery): Promise<Page<Effect>> =>
  listRows(caller, id, "effect", query, showEffect);

export function listEvents(
  caller: Caller,
  lineageId: string,
  { type, asOf, remains, ...page }: PageRequest & { type?: string; asOf?: number; remains?: boolean },
): Promise<Page<ListedEvent>> {
  return read(caller, lineageId, async ({ tx }) => {
    const { items, ...rest } = await pageOfEvents(tx, { lineageId, type, asOf }, page);
    if (!remains || items.every(({ data }) => data !== null)) return { items, ...rest };
    const kept = await keptByErasures(tx, lineageId);
    return {
      items: items.map((event) => (event.data === null ? { ...event, remains: kept.get(event.seq) } : event)),
      ...rest,
    };
  });
}

/** The whole log. The caller is checked first, so that a refusal comes before any of an answer is sent. */
export async function streamEvents(caller: Caller, lineageId: string): Promise<AsyncGenerator<Event>> {
  await read(caller, lineageId, async () => {});
  return eventsOf(lineageId);
}

/** Takes a lineage out of the lists and of search, or puts it back. Its log stays, and so do links to it. */
export function archiveLineage(
  caller: Caller,
  id: string,
  archived: boolean,
  options: WriteOptions = {},
): Promise<{ archived: boolean }> {
  requireRole(caller, "admin", "archive a lineage");
  return write(caller, id, options, async (ledger, context) => {
    const changes = ledger.lineage?.archived !== archived;
    await record(
      ledger,
      changes ? [{ type: "lineage.archived", actor: caller.actor, data: { archived } }] : [],
      context,
    );
    return { archived };
  });
}
