import type { Page } from "@/lib/api/schemas/lineage";
import { topics } from "@/lib/contract/fleet/filings";
import { PROJECT_SOURCE } from "@/lib/contract/projects/membership";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { database } from "../database";
import type { Transaction } from "../drivers/driver";
import { readHead } from "../ledger/head";
import { parseState } from "../ledger/states";
import { TABLES } from "../ledger/tables";
import type { PageRequest } from "../lists/keyset";
import { allOf, type Condition, countUpTo, equal, pageOfTable } from "../lists/listing";
import { type Reach, reachable } from "../lists/reach";
import { query } from "../sql";
import { membersOf } from "./tally";

type StoredFleet = { key: string; lineageId: string; state: string };

/** These grow with what needs a person, and not with the fleet. */
async function countIn(tx: Transaction, fleetId: string, table: string, status: string): Promise<number> {
  return countUpTo(tx, table, allOf(equal("status", status), reachable({ fleetId })), 2 ** 31 - 1);
}

async function toFleet(tx: Transaction, stored: StoredFleet): Promise<Fleet> {
  const { seed, ...fleet } = parseState("fleet", stored);
  const [head, [latest], conversations, openReviews, unconfirmedEffects] = await Promise.all([
    readHead(tx, stored.lineageId, { lock: false }),
    query<{ at: string | null }>(tx, `SELECT MAX("lastActivityAt") AS "at" FROM "Lineage" WHERE "fleetId" = ?`, [
      fleet.id,
    ]),
    membersOf(tx, fleet.id),
    countIn(tx, fleet.id, "Review", "open"),
    countIn(tx, fleet.id, "Effect", "unconfirmed"),
  ]);
  if (!head) throw new Error(`Fleet ${fleet.id} has no head. Run 'stemma rebuild'.`);
  const { name, sponsor, source, observed, archived, policyVersion, identityVersion, createdAt } = parseState(
    "lineage",
    head,
  );
  return {
    ...fleet,
    name,
    sponsor: sponsor ?? "",
    source,
    observed,
    archived,
    policyVersion,
    identityVersion,
    createdAt,
    seq: head.seq,
    lastActivityAt: latest?.at && latest.at > head.lastActivityAt ? latest.at : head.lastActivityAt,
    counts: { conversations, openReviews, unconfirmedEffects },
  };
}

export async function findFleet(tx: Transaction, id: string): Promise<Fleet | null> {
  const [stored] = await query<StoredFleet>(tx, `SELECT * FROM "Fleet" WHERE "key" = ?`, [id]);
  return stored ? toFleet(tx, stored) : null;
}

/** By id. Drills' fleets and archived ones are left out, unless one is asked for by its id. */
export async function pageOfFleets(
  tx: Transaction,
  only: string | undefined,
  { observed, ...page }: PageRequest & { observed?: boolean },
): Promise<Page<Fleet>> {
  const source = `(SELECT l."source" FROM "Lineage" AS l WHERE l."id" = t."lineageId")`;
  const where = allOf(
    reachable({ lineageId: only && fleetLogId(only) }),
    observed !== undefined && [`${source} ${observed ? "=" : "<>"} ?`, PROJECT_SOURCE],
  );
  const { items, next } = await pageOfTable<StoredFleet>(
    tx,
    { table: "Fleet", where, ordering: { key: "text" } },
    page,
  );
  return { items: await Promise.all(items.map((stored) => toFleet(tx, stored))), next };
}

/** The projects with the latest records first, each with its newest session. */
export async function latestProjects(
  tx: Transaction,
  only: string | undefined,
  most: number,
): Promise<{ fleet: Fleet; newest: string }[]> {
  const newest = (column: string): string =>
    `(SELECT m."${column}" FROM "Lineage" AS m WHERE m."fleetId" = t."key" AND m."listed" = TRUE ORDER BY m."lastRecordAt" DESC, m."id" DESC LIMIT 1)`;
  const [where, ...params] = reachable({ lineageId: only && fleetLogId(only), source: PROJECT_SOURCE });
  const sql = `SELECT * FROM (SELECT t.*, ${newest("id")} AS "newest", ${newest("lastRecordAt")} AS "at" FROM "Fleet" AS t WHERE ${where}) AS p
      WHERE "newest" IS NOT NULL ORDER BY "at" DESC, "key" LIMIT ?`;
  const found = await query<StoredFleet & { newest: string }>(tx, sql, [...params, most]);
  return Promise.all(found.map(async (stored) => ({ fleet: await toFleet(tx, stored), newest: stored.newest })));
}

/** Attempts in any fleet whose lease had ended by `now`, and of which nobody has been told. */
export async function endedLeases(now: string, most: number): Promise<{ lineageId: string; key: string }[]> {
  const sql = `SELECT "lineageId", "key" FROM "Filing" WHERE "topic" = ? AND "at" <= ? ORDER BY "at" LIMIT ?`;
  return query(await database(), sql, [topics.leases, now, most]);
}

export type Mention = { lineageId: string; kind: "effect" | "commitment"; key: string; state: string };

/** The acts and promises that have this target, subject or creditor, by time. */
export const pageOfMentions = (
  tx: Transaction,
  fleetId: string,
  text: string,
  page: PageRequest,
): Promise<Page<Mention>> => pageOfTopic(tx, topics.about(fleetId, text), page);

export const pageOfStatement = (
  tx: Transaction,
  creditor: string,
  reach: Reach,
  page: PageRequest,
): Promise<Page<Mention>> =>
  // An archived lineage's promises and payments were made all the same.
  pageOfFiled(tx, allOf(equal("topic", topics.statement(creditor)), reachable({ ...reach, archived: true })), page);

export const pageOfTopic = (tx: Transaction, topic: string, page: PageRequest): Promise<Page<Mention>> =>
  pageOfFiled(tx, allOf(equal("topic", topic)), page);

function pageOfFiled(tx: Transaction, where: Condition, page: PageRequest): Promise<Page<Mention>> {
  const stateIn = (table: string): string =>
    `(SELECT r."state" FROM "${table}" AS r WHERE r."lineageId" = t."lineageId" AND r."key" = t."key")`;
  return pageOfTable<Mention>(
    tx,
    {
      table: "Filing",
      where,
      ordering: { at: "text", lineageId: "text", kind: "text", key: "text" },
      extraColumn: `CASE t."kind" WHEN 'effect' THEN ${stateIn("Effect")} ELSE ${stateIn("Commitment")} END AS "state"`,
    },
    page,
  );
}

/** A lineage's newest acts and promises, up to `limit` of each. */
export async function newestMentions(
  tx: Transaction,
  lineageId: string,
  limit: number,
): Promise<{ items: Mention[]; cut: boolean }> {
  const pages = await Promise.all(
    (["effect", "commitment"] as const).map(async (kind) => {
      const listing = {
        table: TABLES[kind].name,
        where: allOf(equal("lineageId", lineageId)),
        ordering: { seq: "int" } as const,
      };
      const { items, next } = await pageOfTable<Omit<Mention, "kind">>(tx, listing, { limit, order: "desc" });
      return { items: items.map((stored) => ({ ...stored, kind })), next };
    }),
  );
  return { items: pages.flatMap(({ items }) => items), cut: pages.some(({ next }) => next) };
}
