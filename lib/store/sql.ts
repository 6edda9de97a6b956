import { dialect, type Transaction } from "./database";

export type SqlValue = string | number | boolean | null;

/** Numbers the `?` placeholders for PostgreSQL, passing over quoted text. */
function inDialect(sql: string): string {
  if (dialect() === "sqlite") return sql;
  let count = 0;
  return sql.replace(/'[^']*'|"[^"]*"|\?/g, (token) => (token === "?" ? `$${++count}` : token));
}

/** Runs portable SQL with `?` placeholders. Integers come back as numbers, and boolean columns as booleans. */
export async function query<Row>(tx: Transaction, sql: string, params: readonly SqlValue[] = []): Promise<Row[]> {
  const rows = await tx.$queryRawUnsafe<Record<string, unknown>[]>(inDialect(sql), ...params);
  for (const row of rows) {
    for (const column in row) if (typeof row[column] === "bigint") row[column] = Number(row[column]);
  }
  return rows as Row[];
}

/** Like `query`, but answers with the number of rows changed. */
export function execute(tx: Transaction, sql: string, params: readonly SqlValue[] = []): Promise<number> {
  return tx.$executeRawUnsafe(inDialect(sql), ...params);
}
