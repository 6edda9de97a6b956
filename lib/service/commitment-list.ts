import type { Page } from "@/lib/api/schemas/lineage";
import type { ListedCommitment } from "@/lib/api/schemas/overview";
import type { Caller } from "@/lib/contract/caller";
import { transaction, type Transaction } from "@/lib/store/database";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { type Found, pageOfCommitments } from "@/lib/store/lists/overview";
import { reachOf } from "./access";
import { showByLineage } from "./across-lineages";
import { withHolders } from "./holders";

export type CommitmentQuery = PageRequest & {
  lineage?: string;
  fleet?: string;
  status?: string;
  creditor?: string;
  q?: string;
  overdue?: boolean;
};

export function showCommitments(
  tx: Transaction,
  found: Found<"commitment">[],
  now: string,
): Promise<ListedCommitment[]> {
  return showByLineage(tx, found, async (reader, rows) =>
    (await withHolders(reader, rows)).map((held) => ({
      ...held,
      overdue: held.status === "active" && held.dueAt !== null && held.dueAt < now,
    })),
  );
}

/** The commitments of every lineage that the caller may see, by creditor. */
export function listAllCommitments(caller: Caller, query: CommitmentQuery): Promise<Page<ListedCommitment>> {
  const { lineage, fleet, status, creditor, q: search, overdue, ...page } = query;
  const now = new Date().toISOString();
  const filter = {
    ...reachOf(caller, { lineageId: lineage, fleetId: fleet }),
    status,
    creditor,
    search,
    overdueAt: overdue ? now : undefined,
  };
  const list = async (tx: Transaction): Promise<Page<ListedCommitment>> => {
    const { items, ...rest } = await pageOfCommitments(tx, filter, page);
    return { items: await showCommitments(tx, items, now), ...rest };
  };
  return transaction(list, { readOnly: true });
}
