import { chunked, groupBy, unique, uniqueBy } from "@/lib/contract/lists";
import type { Facts, Member } from "@/lib/contract/state/facts";
import type { GroupQuery, Query, Range } from "@/lib/contract/state/missing";
import type { Transaction } from "../database";
import { loadOutside } from "../fleets/outside";
import { query, type SqlValue } from "../sql";
import { bucketsAround, OPEN_BUCKET } from "./spans";
import { parseState } from "./states";
import { BATCH, placeholders, TABLES, type TableKind } from "./tables";

/** Where facts come from: one lineage in one transaction, now or as of an event. */
export type Source = { tx: Transaction; lineageId: string; asOf?: number; writing?: boolean };

type Statement = [sql: string, params: SqlValue[]];

export async function loadFacts(source: Source, facts: Facts, queries: readonly Query[]): Promise<void> {
  const rows = queries.filter((one) => "kind" in one);
  const groups = queries.filter((one) => "group" in one);
  const whole = unique(groups.filter(({ range }) => !range).map(({ group }) => group));
  const outside = uniqueBy(
    queries.filter((one) => "outside" in one),
    (one) => JSON.stringify(one),
  );
  await Promise.all([
    loadOutside(source, facts, outside),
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

async function loadRows(source: Source, facts: Facts, kind: TableKind, keys: string[]): Promise<void> {
  for (const batch of chunked(keys, BATCH)) {
    const found = await query<{ key: string; state: string }>(source.tx, ...selectRows(source, kind, batch));
    for (const row of found) facts.supplyRow(kind, row.key, parseState(kind, row));
  }
  for (const key of keys) facts.supplyRow(kind, key, null);
}

const inJoiningOrder = (members: Member[]): Member[] =>
  members.sort((a, b) => a.seq - b.seq || (a.key < b.key ? -1 : 1));

async function loadGroups({ tx, lineageId, asOf }: Source, facts: Facts, names: string[]): Promise<void> {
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
  facts: Facts,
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
