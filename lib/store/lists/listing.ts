import type { Page } from "@/lib/api/schemas/lineage";
import { LIMITS } from "@/lib/contract/limits";
import type { Transaction } from "../database";
import { placeholders } from "../ledger/tables";
import { query, type SqlValue } from "../sql";
import { cursorAt, type Ordering, type PageRequest, positionOf } from "./keyset";

// Lists that span lineages are plain SQL over one table, `t`, so that they always walk the index of their order.

/** Part of a WHERE clause. */
export type Condition = [sql: string, ...params: SqlValue[]];

export function allOf(...conditions: (Condition | false | "" | undefined)[]): Condition {
  const given = conditions.filter((condition) => Array.isArray(condition));
  return [given.map(([sql]) => sql).join(" AND ") || "TRUE", ...given.flatMap(([, ...params]) => params)];
}

export const equal = (column: string, value: string | undefined): Condition | undefined =>
  value === undefined ? undefined : [`t."${column}" = ?`, value];

export const not = ([sql, ...params]: Condition): Condition => [`NOT (${sql})`, ...params];

export const among = (column: string, values: readonly SqlValue[]): Condition =>
  values.length > 0 ? [`t."${column}" IN (${placeholders(values)})`, ...values] : ["FALSE"];

export type Listing = { table: string; where: Condition; ordering: Ordering; extraColumn?: string };
export type ListedState = { lineageId: string; state: string };

/** One page of a read table. Its cost does not depend on how far into the list it is. */
export async function pageOfTable<Row extends object>(
  tx: Transaction,
  { table, where, ordering, extraColumn }: Listing,
  { cursor, limit, order, total }: PageRequest,
): Promise<Page<Row & { cursor: string }>> {
  const names = Object.keys(ordering);
  const columns = names.map((name) => `t."${name}"`);
  const beyond = `(${columns.join(", ")}) ${order === "asc" ? ">" : "<"} (${placeholders(columns)})`;
  const [sql, ...params] = allOf(where, cursor && [beyond, ...positionOf(cursor, ordering)]);
  const rows = await query<Row & Record<string, string | number>>(
    tx,
    `SELECT t.*${extraColumn ? `, ${extraColumn}` : ""} FROM "${table}" AS t WHERE ${sql}
     ORDER BY ${columns.map((column) => `${column} ${order === "asc" ? "ASC" : "DESC"}`).join(", ")} LIMIT ?`,
    [...params, limit + 1],
  );
  const items = rows.slice(0, limit).map((row) => ({ ...row, cursor: cursorAt(names.map((name) => row[name] ?? "")) }));
  return {
    items,
    next: rows.length > limit ? (items.at(-1)?.cursor ?? null) : null,
    ...(total && !cursor && { total: await countUpTo(tx, table, where, LIMITS.countedItems) }),
  };
}

export async function countUpTo(tx: Transaction, table: string, where: Condition, atMost: number): Promise<number> {
  const [sql, ...params] = where;
  const [row] = await query<{ count: number }>(
    tx,
    `SELECT COUNT(*) AS "count" FROM (SELECT 1 FROM "${table}" AS t WHERE ${sql} LIMIT ?) AS counted`,
    [...params, atMost],
  );
  return row?.count ?? 0;
}
