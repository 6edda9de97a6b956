import { dialect } from "./database";

import type { SqlValue, Transaction } from "./drivers/driver";

export type { SqlValue };

/**
 * Runs portable SQL with `?` placeholders. Integers come back as numbers, and boolean columns as booleans.
 * Statements that are issued together run in order, and on PostgreSQL share a round trip.
 */
export function query<Row>(tx: Transaction, sql: string, params: readonly SqlValue[] = []): Promise<Row[]> {
  return tx.query(sql, params) as Promise<Row[]>;
}

/** Like `query`, but answers with the number of rows changed. */
export function execute(tx: Transaction, sql: string, params: readonly SqlValue[] = []): Promise<number> {
  return tx.execute(sql, params);
}

/** For a write whose result is not needed. It may not wait for one, and then its failure surfaces later, at the latest in the commit. */
export function send(tx: Transaction, sql: string, params: readonly SqlValue[] = []): Promise<void> {
  return tx.send(sql, params);
}

const jsonState = (alias: string): string => `${alias}."state"${dialect() === "postgresql" ? "::json" : ""}`;

/** A member of the JSON in a table's `state`, as text. */
export const jsonText = (alias: string, member: string): string => `CAST(${jsonState(alias)} ->> '${member}' AS TEXT)`;

/** The first item of a member that is a list of texts. */
export const firstJsonItem = (alias: string, member: string): string => `(${jsonState(alias)} -> '${member}' ->> 0)`;
