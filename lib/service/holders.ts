import type { HeldCommitment } from "@/lib/api/schemas/overview";
import { showCommitment } from "@/lib/contract/manifest";
import type { Facts } from "@/lib/contract/state/facts";
import { each } from "@/lib/contract/state/missing";
import type { CommitmentRow } from "@/lib/contract/state/rows";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { placedAt } from "@/lib/store/log/erased";

// The log names debtors and delegators by their branches. People know them by whoever is running there.

/** A live incarnation of each branch, or for one that has ended, the one that began it. */
export const standingFor = (facts: Facts, branches: readonly string[]): string[] =>
  facts.needAll("branch", branches).map(({ id, replicas }) => replicas[0] ?? id);

/** The incarnation that kept or broke a promise. A release is a reviewer's doing, and no incarnation's. */
export async function settlerOf(
  { tx, lineageId }: LineageReader,
  { status, cause }: CommitmentRow,
): Promise<string | null> {
  if (status !== "discharged" && status !== "violated") return null;
  const event = await placedAt(tx, lineageId, cause.seq);
  return event.type === "commitment.settled" ? event.data.incarnationId : null;
}

export async function withHolders(reader: LineageReader, rows: CommitmentRow[]): Promise<HeldCommitment[]> {
  const settlers = await Promise.all(rows.map((row) => settlerOf(reader, row)));
  return reader.ask((facts) => {
    const named = (ids: string[]): HeldCommitment["owedBy"] =>
      facts.needAll("incarnation", ids).map(({ id, name }) => ({ incarnationId: id, name }));
    return each([...rows.entries()], ([index, row]) => {
      const settler = settlers[index];
      const [settledBy = null] = settler ? named([settler]) : [];
      return {
        ...showCommitment(row),
        owedBy: named(standingFor(facts, row.holding === "service" ? [] : row.debtors)),
        settledBy,
      };
    });
  });
}
