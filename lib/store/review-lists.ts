import type { Page } from "@/lib/contract/schema/lineage";
import type { ReviewRow } from "@/lib/contract/state/rows";
import { database, type Transaction } from "./database";
import type { Prisma } from "./generated/sqlite/client";
import { findPage, type PageRequest } from "./keyset";
import { parseState } from "./ledger/tables";
import { withinReach, type Reach } from "./lineage-lists";

export type ReviewFilter = Reach & { status?: string; kind?: string };

/** `version` changes whenever the review's lineage does. */
export type ListedReview = { row: ReviewRow; lineageId: string; version: string; cursor: string };

function matching({ status, kind, ...reach }: ReviewFilter): Prisma.ReviewWhereInput {
  return { status, kind, lineageId: reach.lineageId, lineage: withinReach(reach) };
}

export function pageOfReviews(tx: Transaction, filter: ReviewFilter, page: PageRequest): Promise<Page<ListedReview>> {
  const include = { lineage: { select: { hash: true } } };
  return findPage(
    page,
    { openedAt: "text", lineageId: "text", seq: "int" },
    ({ after, ...args }) => tx.review.findMany({ where: { AND: [matching(filter), after] }, include, ...args }),
    (stored, cursor) => ({
      row: parseState<"review">(stored),
      lineageId: stored.lineageId,
      version: stored.lineage.hash ?? "",
      cursor,
    }),
  );
}

export async function countReviews(filter: ReviewFilter, atMost: number): Promise<number> {
  return (await database()).review.count({ where: matching(filter), take: atMost });
}
