import { chunked } from "@/lib/contract/lists";
import type { Kind, Rows } from "@/lib/contract/state/rows";
import type { Transaction } from "../database";
import { type SqlValue, send } from "../sql";

/** The lineage's own row is kept in the Lineage table, beside its head. */
export type TableKind = Exclude<Kind, "lineage">;

type Table<K extends TableKind> = {
  name: string;
  /** Columns beside `state`, which serve lists. */
  columns?: (row: Rows[K]) => Record<string, SqlValue>;
  /** Only the present matters, so past states are not kept. */
  presentOnly?: true;
};

export const TABLES: { [K in TableKind]: Table<K> } = {
  incarnation: { name: "Incarnation", columns: ({ ordinal, status }) => ({ ordinal, status }) },
  fleet: { name: "Fleet", presentOnly: true },
  claim: { name: "Claim", presentOnly: true },
  branch: { name: "Branch" },
  commitment: { name: "Commitment", columns: ({ status, creditor, dueAt }) => ({ status, creditor, dueAt }) },
  preference: { name: "Preference" },
  effect: { name: "Effect", columns: ({ status, occurredAt }) => ({ status, occurredAt }) },
  act: { name: "Act", presentOnly: true },
  mark: { name: "Mark", presentOnly: true },
  inheritance: { name: "Inheritance" },
  handoff: { name: "Handoff" },
  policy: { name: "Policy" },
  identity: { name: "Identity" },
  review: {
    name: "Review",
    columns: ({ status, kind, openedAt, group, assignee }) => ({
      status,
      kind,
      openedAt,
      grouping: group ?? "",
      assignee: assignee?.id ?? "",
    }),
  },
};

/** Raise it when the read tables gain something that only a replay can work out. A server rebuilds older ones as it starts. */
export const TABLES_VERSION = 2;

/** Well below both databases' limits on parameters. */
export const BATCH = 500;

export const placeholders = (values: readonly unknown[]): string => values.map(() => "?").join(", ");

/** Inserts rows that all have the same columns. With `replacing`, the columns of the key, it updates those that exist. */
export async function insertRows(
  tx: Transaction,
  table: string,
  rows: readonly Record<string, SqlValue>[],
  replacing?: string[],
): Promise<void> {
  if (!rows[0]) return;
  const columns = Object.keys(rows[0]);
  for (const batch of chunked(rows, Math.floor(900 / columns.length))) {
    const values: SqlValue[] = [];
    for (const row of batch) for (const name of columns) values.push(row[name] ?? null);
    await send(tx, insertSql(table, columns, batch.length, replacing), values);
  }
}

/** Writing a statement out, and finding it among the prepared ones, would cost a third as much as running it. */
const shortInserts = new Map<string, string>();

function insertSql(table: string, columns: string[], rows: number, replacing?: string[]): string {
  const shape = `${table} ${columns.join()} ${rows} ${replacing?.join()}`;
  const known = shortInserts.get(shape);
  if (known) return known;

  const quote = (names: string[]): string => names.map((name) => `"${name}"`).join(", ");
  const updates = columns.filter((name) => !replacing?.includes(name)).map((name) => `"${name}" = excluded."${name}"`);
  const onConflict = replacing ? ` ON CONFLICT (${quote(replacing)}) DO UPDATE SET ${updates.join(", ")}` : "";
  const tuples = Array.from({ length: rows }, () => `(${placeholders(columns)})`);
  const sql = `INSERT INTO "${table}" (${quote(columns)}) VALUES ${tuples.join(", ")}${onConflict}`;
  if (rows <= 10) shortInserts.set(shape, sql);
  return sql;
}
