import { parseState } from "../ledger/states";
import { query } from "../sql";
import type { Within } from "./placements";

/** Who owed a commitment from one event up to, but not including, another. */
export type DebtSpan = { debtors: string[]; fromSeq: number; untilSeq: number };

/** The spans in which a commitment was active, as far as they touch the events `from` to `to`. */
export async function debtSpans({ tx, lineageId }: Within, id: string, from: number, to: number): Promise<DebtSpan[]> {
  const past = `SELECT "state", "untilSeq" FROM "PastState" WHERE "lineageId" = ? AND "kind" = 'commitment' AND "key" = ?`;
  type Row = { state: string; untilSeq?: number };
  const [during, after, present] = await Promise.all([
    query<Row>(tx, `${past} AND "untilSeq" > ? AND "untilSeq" <= ?`, [lineageId, id, from, to]),
    query<Row>(tx, `${past} AND "untilSeq" > ? ORDER BY "untilSeq" LIMIT 1`, [lineageId, id, to]),
    query<Row>(tx, `SELECT "state" FROM "Commitment" WHERE "lineageId" = ? AND "key" = ?`, [lineageId, id]),
  ]);
  return [...during, ...after, ...present].flatMap((row) => {
    const { status, debtors, cause } = parseState("commitment", row);
    return status === "active" && cause.seq <= to
      ? [{ debtors, fromSeq: cause.seq, untilSeq: row.untilSeq ?? Infinity }]
      : [];
  });
}
