// What joins a fleet's conversations: the orders and customers that they have in common.

import type { Caller } from "@/lib/contract/caller";
import { mentionsOf } from "@/lib/contract/fleet/filings";
import { LIMITS } from "@/lib/contract/limits";
import { unique, uniqueBy } from "@/lib/contract/lists";
import type { MapMark, FleetMap, Activity } from "@/lib/api/schemas/fleet-views";
import type { Page } from "@/lib/api/schemas/lineage";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { clipped } from "@/lib/contract/words";
import { transaction } from "@/lib/store/database";
import type { Transaction } from "@/lib/store/drivers/driver";
import { type Mention, newestMentions, pageOfMentions, pageOfStatement } from "@/lib/store/fleets/lists";
import { readHead } from "@/lib/store/ledger/head";
import { parseState } from "@/lib/store/ledger/states";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { pageOfLineages } from "@/lib/store/lists/lineages";
import type { Found } from "@/lib/store/lists/overview";
import { reachOf, read } from "../access";
import { showCommitments } from "../commitment-list";
import { showEffects } from "../effect-list";

const RECENT_CONVERSATIONS = 20;
/** Older conversations are drawn too where a recent one meets them. */
const OLDER_CONVERSATIONS = 10;
const NEWEST_MARKS = 5;
const MARKS_ABOUT_ONE_THING = 30;

type Marked = { lineageId: string; mark: MapMark };

function markOf(mention: Mention): Marked {
  const { lineageId, kind, key } = mention;
  const row = parseState(kind, mention);
  const shown =
    "target" in row
      ? { at: row.occurredAt, title: `${row.action} on ${row.target}`, status: row.status }
      : {
          at: row.createdAt,
          title: row.terms,
          status: row.contestedIn.length > 0 ? ("contested" as const) : row.status,
        };
  const mentions = mentionsOf(row).filter((text) => text.length <= LIMITS.shortText);
  return { lineageId, mark: { kind, key, mentions, ...shown, title: clipped(shown.title, 200) } };
}

type Selection = { lineageIds: string[]; marks: Marked[]; cut: boolean };

async function about(tx: Transaction, fleetId: string, text: string): Promise<Selection> {
  const { items, next } = await pageOfMentions(tx, fleetId, text, { limit: MARKS_ABOUT_ONE_THING, order: "desc" });
  return { lineageIds: unique(items.map(({ lineageId }) => lineageId)), marks: items.map(markOf), cut: next !== null };
}

async function recent(tx: Transaction, fleetId: string): Promise<Selection> {
  const { items } = await pageOfLineages(
    tx,
    { fleetId },
    { limit: RECENT_CONVERSATIONS, order: "desc" },
    "lastActivityAt",
  );
  const ids = items.map(({ id }) => id);
  const newest = await Promise.all(ids.map((id) => newestMentions(tx, id, NEWEST_MARKS)));
  const own = newest.flatMap(({ items }) => items).map(markOf);
  const texts = unique(own.flatMap(({ mark }) => mark.mentions));
  const met = await Promise.all(
    texts.map((text) => pageOfMentions(tx, fleetId, text, { limit: 2 * NEWEST_MARKS, order: "desc" })),
  );
  const others = met.flatMap(({ items }) => items).filter(({ lineageId }) => !ids.includes(lineageId));
  const older = unique(others.map(({ lineageId }) => lineageId)).slice(0, OLDER_CONVERSATIONS);
  const theirs = uniqueBy(others, ({ lineageId, kind, key }) => `${lineageId} ${kind} ${key}`).map(markOf);
  return {
    lineageIds: [...ids, ...older],
    marks: [...own, ...theirs],
    cut: older.length > 0 || newest.some(({ cut }) => cut),
  };
}

/** The latest conversations and those that they meet, or the ones that touch one order or customer. */
export function getFleetMap(caller: Caller, fleetId: string, text?: string): Promise<FleetMap> {
  return read(caller, fleetLogId(fleetId), async ({ tx }) => {
    const { lineageIds, marks, cut } = await (text ? about(tx, fleetId, text) : recent(tx, fleetId));
    const heads = await Promise.all(lineageIds.map((id) => readHead(tx, id, { lock: false })));
    const conversations = heads
      .filter((head) => head !== null)
      .map((head) => {
        const { id, name, createdAt } = parseState("lineage", head);
        return {
          id,
          name,
          createdAt,
          marks: marks.filter(({ lineageId }) => lineageId === id).map(({ mark }) => mark),
        };
      });
    return { conversations, cut };
  });
}

/** Every act and promise in the fleet that has this target, subject or creditor. */
export function listActivity(
  caller: Caller,
  fleetId: string,
  { about: text, ...page }: PageRequest & { about: string },
): Promise<Page<Activity>> {
  return read(caller, fleetLogId(fleetId), async ({ tx }) => {
    const { items, next } = await pageOfMentions(tx, fleetId, text, page);
    return { items: await showMentions(tx, items), next };
  });
}

/** Each promise to a creditor, and each act that is for them or keeps one. */
export function listStatement(
  caller: Caller,
  { creditor, fleet, lineage, ...page }: PageRequest & { creditor: string; fleet?: string; lineage?: string },
): Promise<Page<Activity>> {
  const reach = reachOf(caller, { fleetId: fleet, lineageId: lineage });
  const list = async (tx: Transaction): Promise<Page<Activity>> => {
    const { items, ...rest } = await pageOfStatement(tx, creditor, reach, page);
    return { items: await showMentions(tx, items), ...rest };
  };
  return transaction(list, { readOnly: true });
}

async function showMentions(tx: Transaction, mentions: Mention[]): Promise<Activity[]> {
  const now = new Date().toISOString();
  const found = <K extends Mention["kind"]>(kind: K): Found<K>[] =>
    mentions.flatMap((stored) =>
      stored.kind === kind ? { lineageId: stored.lineageId, row: parseState(kind, stored) } : [],
    );
  const shown = {
    effect: (await showEffects(tx, found("effect"), now)).map((item) => ({ kind: "effect" as const, ...item })),
    commitment: (await showCommitments(tx, found("commitment"), now)).map((item) => ({
      kind: "commitment" as const,
      ...item,
    })),
  };
  return mentions.flatMap(({ kind }) => shown[kind].shift() ?? []);
}
