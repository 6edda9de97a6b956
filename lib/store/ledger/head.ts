import type { LineageCounts } from "@/lib/api/schemas/lineage";
import { labelsOf } from "@/lib/contract/caller";
import type { Change, ChangeOf } from "@/lib/contract/state/facts";
import { isLiveBranch, LINEAGE_KEY, fleetOfLog } from "@/lib/contract/state/kinds";
import type { Kind, LineageRow, Rows } from "@/lib/contract/state/rows";
import { dialect, type Transaction } from "../database";
import { query, send } from "../sql";
import { holdLocks } from "./locks";
import { parseState } from "./states";
import { insertRows, TABLES_VERSION } from "./tables";

/** A row of the Lineage table. */
export type StoredHead = LineageCounts & {
  seq: number;
  hash: string | null;
  state: string;
  lastActivityAt: string;
  /** Empty unless it was imported. */
  lastRecordAt: string;
  fleetId: string;
  rebuiltAt: string | null;
};

/** The `fleetId` column of a lineage that is in none. */
export const NO_FLEET = "";

export const NO_COUNTS: LineageCounts = {
  incarnations: 0,
  liveBranches: 0,
  quarantined: 0,
  openCommitments: 0,
  unconfirmedEffects: 0,
  openReviews: 0,
};

const COLUMNS = [
  "seq",
  "hash",
  "state",
  "lastActivityAt",
  "lastRecordAt",
  "fleetId",
  "rebuiltAt",
  ...Object.keys(NO_COUNTS),
]
  .map((name) => `"${name}"`)
  .join(", ");

/** With `lock`, other writers of the lineage wait until this transaction ends. On SQLite they already do. */
export async function readHead(
  tx: Transaction,
  lineageId: string,
  { lock }: { lock: boolean },
): Promise<StoredHead | null> {
  const sql = `SELECT ${COLUMNS} FROM "Lineage" WHERE "id" = ?`;
  const select = async (locking = ""): Promise<StoredHead | null> =>
    (await query<StoredHead>(tx, sql + locking, [lineageId]))[0] ?? null;
  if (!lock || dialect() !== "postgresql") return select();

  // Writes in a fleet share the name of its log, so a pause is answered only once the decisions before it are in.
  const head = fleetOfLog(lineageId) === null && (await select(" FOR NO KEY UPDATE"));
  if (head) return head;
  // A lineage that has not started has no row to lock, and another server may be starting it.
  await holdLocks(tx, [{ name: lineageId }]);
  return select(" FOR NO KEY UPDATE");
}

export async function lineageAsOf(
  tx: Transaction,
  lineageId: string,
  head: StoredHead,
  asOf: number,
): Promise<LineageRow> {
  const [past] = await query<{ state: string }>(
    tx,
    `SELECT "state" FROM "PastState" WHERE "lineageId" = ? AND "kind" = 'lineage' AND "key" = ? AND "untilSeq" > ?
     ORDER BY "untilSeq" LIMIT 1`,
    [lineageId, LINEAGE_KEY, asOf],
  );
  return parseState("lineage", past ?? head);
}

const COUNTED: { [K in Kind]?: (row: Rows[K]) => Partial<Record<keyof LineageCounts, boolean>> } = {
  incarnation: ({ status }) => ({ incarnations: true, quarantined: status === "quarantined" }),
  branch: (row) => ({ liveBranches: isLiveBranch(row) }),
  commitment: ({ status }) => ({ openCommitments: status === "active" }),
  effect: ({ status }) => ({ unconfirmedEffects: status === "unconfirmed" }),
  review: ({ status }) => ({ openReviews: status === "open" }),
};

function tally<K extends Kind>(counts: LineageCounts, { kind, before, after }: ChangeOf<K>): void {
  const [was, is] = [before && COUNTED[kind]?.(before), COUNTED[kind]?.(after)];
  for (const name of Object.keys(is ?? {}) as (keyof LineageCounts)[]) {
    counts[name] += Number(is?.[name]) - Number(was?.[name] ?? false);
  }
}

export function withCounts(head: StoredHead, net: readonly Change[]): StoredHead {
  const counted = { ...head };
  for (const change of net) tally(counted, change as ChangeOf<Kind>);
  return counted;
}

/** Writes the Lineage row. Its indexed columns are touched only when what they come from has changed. */
export async function saveHead(
  tx: Transaction,
  lineage: LineageRow,
  head: StoredHead,
  how: { recordedAt?: string; described: boolean },
): Promise<void> {
  const { id, source, archived } = lineage;
  const { state, fleetId, ...moving } = head;
  const listed = !archived && source !== "drill";
  const fields = how.described ? { ...moving, state, fleetId, source, listed } : moving;

  if (how.recordedAt)
    await insertRows(tx, "Lineage", [{ id, recordedAt: how.recordedAt, tablesVersion: TABLES_VERSION, ...fields }]);
  else {
    const assignments = Object.keys(fields).map((name) => `"${name}" = ?`);
    await send(tx, `UPDATE "Lineage" SET ${assignments.join(", ")} WHERE "id" = ?`, [...Object.values(fields), id]);
  }
  if (!how.described) return;
  if (!how.recordedAt) await send(tx, `DELETE FROM "LineageLabel" WHERE "lineageId" = ?`, [id]);
  await insertRows(
    tx,
    "LineageLabel",
    labelsOf(lineage).map((label) => ({ lineageId: id, label, fleetId })),
  );
}
