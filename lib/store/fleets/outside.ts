// Answers what a lineage's rules ask about its fleet.

import { first, unique } from "@/lib/contract/lists";
import type { MutableFacts } from "@/lib/contract/state/facts";
import { fleetLogId } from "@/lib/contract/state/kinds";
import type {
  FiledKind,
  FiledQuery,
  FleetState,
  Located,
  OutsideAnswer,
  OutsideQuery,
  TargetQuery,
} from "@/lib/contract/state/outside";
import type { Transaction } from "../drivers/driver";
import type { Source } from "../ledger/load";
import { holdLocks, type Lock } from "../ledger/locks";
import { parseState } from "../ledger/states";
import { TABLES } from "../ledger/tables";
import { locksOfTotals, sumOfTotal } from "../limits/totals";
import { allOf, equal } from "../lists/listing";
import { pageOfEffects } from "../lists/overview";
import { query } from "../sql";

export async function findFleetState(tx: Transaction, fleetId: string): Promise<FleetState | null> {
  const [found] = await query<{ state: string; header: string }>(
    tx,
    `SELECT f."state", l."state" AS "header" FROM "Fleet" AS f JOIN "Lineage" AS l ON l."id" = f."lineageId" WHERE f."key" = ?`,
    [fleetId],
  );
  if (!found) return null;
  const { name, sponsor, source, observed, policyVersion, identityVersion } = parseState("lineage", {
    state: found.header,
  });
  return { ...parseState("fleet", found), name, sponsor, source, observed, policyVersion, identityVersion };
}

export async function findFiled<K extends FiledKind>(tx: Transaction, asked: FiledQuery<K>): Promise<Located<K>[]> {
  const { of: kind, topic, since, limit, lineage } = asked;
  const [where, ...params] = allOf(
    equal("topic", topic),
    equal("kind", kind),
    since && [`t."at" >= ?`, since],
    lineage && ("only" in lineage ? [`t."lineageId" = ?`, lineage.only] : [`t."lineageId" <> ?`, lineage.except]),
  );
  // No joins, so that the walk starts from the topic whatever the planner believes of the other tables.
  const rows = await query<{ state: string; header: string }>(
    tx,
    `SELECT (SELECT r."state" FROM "${TABLES[kind].name}" AS r WHERE r."lineageId" = t."lineageId" AND r."key" = t."key") AS "state",
            (SELECT l."state" FROM "Lineage" AS l WHERE l."id" = t."lineageId") AS "header"
     FROM "Filing" AS t WHERE ${where} ORDER BY t."at" DESC, t."lineageId" DESC${limit ? ` LIMIT ${limit}` : ""}`,
    params,
  );
  return rows.map((row) => ({ lineage: parseState("lineage", { state: row.header }), row: parseState(kind, row) }));
}

async function findOnTarget(tx: Transaction, { target, within, limit }: TargetQuery): Promise<Located<"effect">[]> {
  const { items } = await pageOfEffects(tx, { ...within, target, unlisted: true }, { limit, order: "desc" });
  return Promise.all(
    items.map(async ({ lineageId, row }) => {
      const heads = await query<{ state: string }>(tx, `SELECT "state" FROM "Lineage" WHERE "id" = ?`, [lineageId]);
      return { lineage: parseState("lineage", first(heads)), row };
    }),
  );
}

async function answer({ tx, writing }: Source, asked: OutsideQuery): Promise<OutsideAnswer<OutsideQuery>> {
  if (asked.outside === "total") return sumOfTotal(tx, asked, writing);
  if (asked.outside === "target") return findOnTarget(tx, asked);
  if (asked.outside === "fleet") return findFleetState(tx, asked.fleetId);
  if (asked.outside === "filed") return findFiled(tx, asked);
  const sql = `SELECT "state" FROM "${TABLES[asked.outside].name}" WHERE "lineageId" = ? AND "key" = ?`;
  return parseState(
    asked.outside,
    first(await query<{ state: string }>(tx, sql, [fleetLogId(asked.fleetId), String(asked.version)])),
  );
}

function locksFor(queries: readonly OutsideQuery[]): Lock[] {
  const fleets = queries.flatMap((asked) => (asked.outside === "fleet" ? fleetLogId(asked.fleetId) : []));
  const contended = queries.flatMap((asked) => (asked.outside === "filed" && asked.lock) || []);
  return [
    ...fleets.map((name) => ({ name, shared: true })),
    ...unique(contended)
      .sort()
      .map((name) => ({ name })),
    ...locksOfTotals(queries.flatMap((asked) => (asked.outside === "total" ? asked.total : []))),
  ];
}

/** Statements run in the order of their issue, so the locks and the reads behind them take one round trip. */
export async function loadOutside(
  source: Source,
  facts: MutableFacts,
  queries: readonly OutsideQuery[],
): Promise<void> {
  await Promise.all([
    source.writing && holdLocks(source.tx, locksFor(queries)),
    ...queries.map(async (asked) => facts.supplyOutside(asked, await answer(source, asked))),
  ]);
}
