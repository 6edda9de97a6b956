import { chunked, groupBy, unique, uniqueBy } from "@/lib/contract/lists";
import type { MutableFacts, Member } from "@/lib/contract/state/facts";
import type { GroupQuery, Query, Range } from "@/lib/contract/state/missing";
import type { Rows } from "@/lib/contract/state/rows";
import type { Transaction } from "../database";
import { loadOutside } from "../fleets/outside";
import { query, type SqlValue, firstJsonItem } from "../sql";
import type { RecentRows } from "./recent";
import { bucketsAround, OPEN_BUCKET } from "./spans";
import { parseState } from "./states";
import { BATCH, placeholders, TABLES, type TableKind } from "./tables";

/** Where facts come from: one lineage in one transaction, now or as of an event. */
export type Source = { tx: Transaction; lineageId: string; asOf?: number; writing?: boolean; recent?: RecentRows };

type Statement = [sql: string, params: SqlValue[]];

export async function loadFacts(source: Source, facts: MutableFacts, queries: readonly Query[]): Promise<void> {
  const rows = queries.filter((one) => "kind" in one);
  const chains = source.asOf === undefined ? rows.filter(({ andAbove }) => andAbove) : [];
  const groups = queries.filter((one) => "group" in one);
  const whole = unique(groups.filter(({ range }) => !range).map(({ group }) => group));
  const outside = uniqueBy(
    queries.filter((one) => "outside" in one),
    (one) => JSON.stringify(one),
  );
  await Promise.all([
    outside.length > 0 && loadOutside(source, facts, outside),
    ...chunked(unique(chains.map(({ key }) => key)), BATCH).map((keys) => loadDelegators(source, facts, keys)),
    ...[...groupBy(rows, ({ kind }) => kind)].map(([kind, ofKind]) =>
      loadRows(source, facts, kind as TableKind, unique(ofKind.map(({ key }) => key))),
    ),
    ...chunked(whole, BATCH).map((names) => loadGroups(source, facts, names)),
    ...groups.map(({ group, range }) => range && loadRange(source, facts, { group, range })),
  ]);
}

function selectRows({ lineageId, asOf }: Source, kind: TableKind, keys: string[]): Statement {
  const among = `"key" IN (${placeholders(keys)})`;
  if (kind === "claim") {
    // The one look-up that spans lineages.
    if (asOf === undefined) return [`SELECT "key", "state" FROM "Claim" WHERE ${among}`, keys];
    return [
      `SELECT "key", "state" FROM "Claim" WHERE ${among} AND "lineageId" = ? AND "seq" <= ?`,
      [...keys, lineageId, asOf],
    ];
  }

  const from = `FROM "${TABLES[kind].name}" AS t WHERE "lineageId" = ? AND ${among}`;
  if (asOf === undefined) return [`SELECT "key", "state" ${from}`, [lineageId, ...keys]];
  const past = `SELECT p."state" FROM "PastState" AS p
    WHERE p."lineageId" = t."lineageId" AND p."kind" = ? AND p."key" = t."key" AND p."untilSeq" > ?
    ORDER BY p."untilSeq" LIMIT 1`;
  return [
    `SELECT "key", COALESCE((${past}), "state") AS "state" ${from} AND "seq" <= ?`,
    [kind, asOf, lineageId, ...keys, asOf],
  ];
}

async function loadRows(source: Source, facts: MutableFacts, kind: TableKind, keys: string[]): Promise<void> {
  for (const batch of chunked(keys, BATCH)) {
    const found = await query<{ key: string; state: string }>(source.tx, ...selectRows(source, kind, batch));
    for (const row of found) supply(source, facts, kind, row.key, parseState(kind, row));
  }
  for (const key of keys) facts.supplyRow(kind, key, null);
}

function supply<K extends TableKind>(
  { recent }: Source,
  facts: MutableFacts,
  kind: K,
  key: string,
  row: Rows[K],
): void {
  facts.supplyRow(kind, key, row);
  recent?.set(kind, key, row);
}

/** Reads ahead up each branch's line of first delegators, which would otherwise take a round trip for each. */
async function loadDelegators(source: Source, facts: MutableFacts, keys: string[]): Promise<void> {
  const found = await query<{ state: string }>(
    source.tx,
    `WITH RECURSIVE line("state") AS (
       SELECT "state" FROM "Branch" WHERE "lineageId" = ? AND "key" IN (${placeholders(keys)})
       UNION
       SELECT (SELECT b."state" FROM "Branch" AS b WHERE b."lineageId" = ? AND b."key" = ${firstJsonItem("line", "delegators")})
       FROM line WHERE line."state" IS NOT NULL
     ) SELECT "state" FROM line WHERE "state" IS NOT NULL`,
    [source.lineageId, ...keys, source.lineageId],
  );
  for (const row of found.map((stored) => parseState("branch", stored))) supply(source, facts, "branch", row.id, row);
}

const inJoiningOrder = (members: Member[]): Member[] =>
  members.sort((a, b) => a.seq - b.seq || (a.key < b.key ? -1 : 1));

async function loadGroups({ tx, lineageId, asOf }: Source, facts: MutableFacts, names: string[]): Promise<void> {
  const [when, times]: Statement =
    asOf === undefined
      ? [`"bucket" = ${OPEN_BUCKET}`, []]
      : [
          `"bucket" IN (${bucketsAround(asOf).join(", ")}) AND "fromSeq" <= ? AND ("untilSeq" IS NULL OR "untilSeq" > ?)`,
          [asOf, asOf],
        ];
  const found = await query<Member & { groupName: string }>(
    tx,
    `SELECT "groupName", "key", "fromSeq" AS "seq" FROM "Membership"
     WHERE "lineageId" = ? AND "groupName" IN (${placeholders(names)}) AND ${when}`,
    [lineageId, ...names, ...times],
  );
  const byGroup = groupBy(found, ({ groupName }) => groupName);
  for (const group of names) facts.supplyMembers({ group }, inJoiningOrder(byGroup.get(group) ?? []));
}

/** Only a correction takes a row out of a group that is read by range, so few of its spans are closed. */
async function loadRange(
  { tx, lineageId, asOf }: Source,
  facts: MutableFacts,
  asked: GroupQuery & { range: Range },
): Promise<void> {
  const { group, range } = asked;
  const [narrowing, bound] =
    "newest" in range ? [`ORDER BY "fromSeq" DESC LIMIT ?`, range.newest] : [`AND "fromSeq" > ?`, range.after];
  const spans = (filed: string, ...times: number[]): Promise<Member[]> =>
    query(
      tx,
      `SELECT "key", "fromSeq" AS "seq" FROM "Membership"
       WHERE "lineageId" = ? AND "groupName" = ? AND ${filed} AND "fromSeq" <= ? ${narrowing}`,
      [lineageId, group, ...times, asOf ?? facts.head.seq, bound],
    );
  const found = await Promise.all([
    spans(`"bucket" = ${OPEN_BUCKET}`),
    asOf === undefined
      ? []
      : spans(`"bucket" IN (${bucketsAround(asOf).slice(1).join(", ")}) AND "untilSeq" > ?`, asOf),
  ]);
  const members = inJoiningOrder(found.flat());
  facts.supplyMembers(asked, "newest" in range ? members.slice(-range.newest) : members);
}
