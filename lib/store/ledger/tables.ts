import { chunked } from "@/lib/contract/lists";
import type { Kind, Rows } from "@/lib/contract/state/rows";
import type { Transaction } from "../database";
import { execute, type SqlValue } from "../sql";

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
  review: { name: "Review", columns: ({ status, kind, openedAt }) => ({ status, kind, openedAt }) },
};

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
  const columns = Object.keys(rows[0] ?? {});
  const quote = (names: string[]): string => names.map((name) => `"${name}"`).join(", ");
  const updates = columns.filter((name) => !replacing?.includes(name)).map((name) => `"${name}" = excluded."${name}"`);
  const onConflict = replacing ? ` ON CONFLICT (${quote(replacing)}) DO UPDATE SET ${updates.join(", ")}` : "";
  const tuple = `(${placeholders(columns)})`;

  for (const batch of chunked(rows, Math.floor(900 / Math.max(1, columns.length)))) {
    const sql = `INSERT INTO "${table}" (${quote(columns)}) VALUES ${batch.map(() => tuple).join(", ")}${onConflict}`;
    await execute(
      tx,
      sql,
      batch.flatMap((row) => columns.map((name) => row[name] ?? null)),
    );
  }
}
