import { database } from "../database";
import { TABLES } from "../ledger/tables";
import { query } from "../sql";

const NAMES = [
  ...Object.values(TABLES).map(({ name }) => name),
  "PastState",
  "Membership",
  "SearchTerm",
  "Filing",
  "Spending",
  "LineageLabel",
  "Lineage",
];

/** Every row of the ledger's read tables, in a form that can be compared. */
export async function readTables() {
  const tables: Record<string, unknown[]> = {};
  for (const name of NAMES) {
    const stored = await query<{ state?: string; rebuiltAt?: string }>(await database(), `SELECT * FROM "${name}"`);
    const rows = stored.map(({ rebuiltAt, ...row }) => row);
    const identity = (row: object) => JSON.stringify({ ...row, state: null });
    tables[name] = rows
      .toSorted((a, b) => identity(a).localeCompare(identity(b)))
      .map((row) => ({ ...row, state: JSON.parse(row.state ?? "null") }));
  }
  return tables;
}
