import { dialect } from "./database";
import { statementsOf } from "./drivers/create-driver";
import type { SqlValue, Transaction } from "./drivers/driver";

export type { SqlValue };

/**
 * Runs portable SQL with `?` placeholders. Integers come back as numbers, and boolean columns as booleans.
 * Statements that are issued together run in order, and on PostgreSQL share a round trip.
 */
export function query<Row>(tx: Transaction, sql: string, params: readonly SqlValue[] = []): Promise<Row[]> {
  return statementsOf(tx).query(sql, params) as Promise<Row[]>;
}

/** Like `query`, but answers with the number of rows changed. */
export function execute(tx: Transaction, sql: string, params: readonly SqlValue[] = []): Promise<number> {
  return statementsOf(tx).execute(sql, params);
}

/** A member of the JSON in a table's `state`, as text. */
export function jsonText(alias: string, member: string): string {
  return `CAST(${alias}."state"${dialect() === "postgresql" ? "::json" : ""} ->> '${member}' AS TEXT)`;
}
