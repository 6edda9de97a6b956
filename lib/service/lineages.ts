import { requireRole, type Caller } from "@/lib/contract/caller";
import type { Event } from "@/lib/contract/events/catalogue";
import { conversationId } from "@/lib/contract/fleet/membership";
import { showCommitment, showEffect, showIncarnation } from "@/lib/contract/manifest";
import { Refusal } from "@/lib/contract/refusal";
import type { Lineage, Page } from "@/lib/api/schemas/lineage";
import type { Commitment, Effect, Incarnation } from "@/lib/contract/schema/manifest";
import { fleetOfLog } from "@/lib/contract/state/kinds";
import type { Rows } from "@/lib/contract/state/rows";
import { database } from "@/lib/store/database";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { findLineage, pageOfEvents, pageOfLineages, pageOfRows, type ListedKind } from "@/lib/store/lists/lineages";
import { eventsOf } from "@/lib/store/log/events";
import { notFound, reachOf, read, requireFleet, confinementOf } from "./access";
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
export type RowQuery = PageRequest & { status?: string };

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
  return pageOfLineages(await database(), reach, page, sort === "activity" ? "lastActivityAt" : "recordedAt");
}

export async function getLineage(caller: Caller, id: string): Promise<Lineage> {
  const lineage = fleetOfLog(id) === null && (await read(caller, id, ({ tx }) => findLineage(tx, id)));
  if (!lineage) throw notFound("lineage", id);
  return lineage;
}

export async function listRows<K extends ListedKind, Item>(
  caller: Caller,
  lineageId: string,
  kind: K,
  { status, ...page }: RowQuery,
  show: (row: Rows[K]) => Item,
): Promise<Page<Item>> {
  const { items, next } = await read(caller, lineageId, ({ tx }) =>
    pageOfRows(tx, kind, { lineageId, ...(status && { status }) }, page),
  );
  return { items: items.map(show), next };
}

export const listIncarnations = (caller: Caller, id: string, query: RowQuery): Promise<Page<Incarnation>> =>
  listRows(caller, id, "incarnation", query, (row) => showIncarnation(id, row));

export const listCommitments = (caller: Caller, id: string, query: RowQuery): Promise<Page<Commitment>> =>
  listRows(caller, id, "commitment", query, showCommitment);

export const listEffects = (caller: Caller, id: string, query: RowQuery): Promise<Page<Effect>> =>
  listRows(caller, id, "effect", query, showEffect);

export function listEvents(
  caller: Caller,
  lineageId: string,
  { type, ...page }: PageRequest & { type?: string },
): Promise<Page<Event>> {
  return read(caller, lineageId, ({ tx }) => pageOfEvents(tx, { lineageId, type }, page));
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
