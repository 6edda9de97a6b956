import type { Page } from "@/lib/api/schemas/lineage";
import { fleetLogId } from "@/lib/contract/state/kinds";
import type { ReviewRow } from "@/lib/contract/state/rows";
import type { Transaction } from "../database";
import { parseState } from "../ledger/states";
import type { PageRequest } from "./keyset";
import { allOf, countUpTo, equal, pageOfTable, type Condition, type ListedState } from "./listing";
import { type Reach, reachable } from "./reach";

export type ReviewFilter = Reach & {
  status?: string;
  kind?: string;
  group?: string;
  /** An actor's id, or empty for nobody. */
  assignee?: string;
};

/** `version` changes whenever the review's lineage or its fleet's own log does. */
export type ListedReview = { row: ReviewRow; lineageId: string; version: string; cursor: string };

function matching({ status, kind, group, assignee, ...reach }: ReviewFilter): Condition {
  return allOf(
    equal("status", status),
    equal("kind", kind),
    equal("grouping", group),
    equal("assignee", assignee),
    reachable(reach),
  );
}

export async function pageOfReviews(
  tx: Transaction,
  filter: ReviewFilter,
  page: PageRequest,
): Promise<Page<ListedReview>> {
  const { items, next } = await pageOfTable<ListedState & { version: string }>(
    tx,
    {
      table: "Review",
      where: matching(filter),
      ordering: { openedAt: "text", lineageId: "text", seq: "int" },
      extraColumn: `(SELECT l."hash" || COALESCE((SELECT f."hash" FROM "Lineage" AS f WHERE f."id" = '${fleetLogId("")}' || l."fleetId"), '')
                     FROM "Lineage" AS l WHERE l."id" = t."lineageId") AS "version"`,
    },
    page,
  );
  return { items: items.map((stored) => ({ ...stored, row: parseState("review", stored) })), next };
}

export function countReviews(tx: Transaction, filter: ReviewFilter, atMost: number): Promise<number> {
  return countUpTo(tx, "Review", matching(filter), atMost);
}
