import type { Caller } from "@/lib/contract/caller";
import { showIncarnation } from "@/lib/contract/manifest";
import type { Page } from "@/lib/api/schemas/lineage";
import { ATTENTION_LIMIT, type LineageFilters, type Overview, type Queue } from "@/lib/api/schemas/overview";
import { transaction, type Transaction } from "@/lib/store/database";
import { lineageFilters, pageOfCommitments, pageOfQuarantined, pageOfUnconfirmed } from "@/lib/store/lists/overview";
import { countReviews } from "@/lib/store/lists/reviews";
import { reachOf } from "./access";
import { showAcrossLineages } from "./across-lineages";
import { showCommitments } from "./commitment-list";
import { showEffects } from "./effect-list";
import { summariseReviews } from "./review-list";

const FILTER_CHOICES = 100;
const COUNTED = { limit: ATTENTION_LIMIT, order: "asc" } as const;

/** What needs a person: how many of each kind, and the `limit` that have waited longest. */
export function getOverview(caller: Caller, limit: number, fleetId?: string): Promise<Overview> {
  const reach = reachOf(caller, { fleetId });
  const now = new Date().toISOString();

  async function queue<Row, Item>(
    { items, next }: Page<{ lineageId: string; row: Row }>,
    since: (row: Row) => string,
    show: (oldest: typeof items) => Promise<Item[]>,
  ): Promise<Queue<Item>> {
    const oldest = items.toSorted((a, b) => Date.parse(since(a.row)) - Date.parse(since(b.row))).slice(0, limit);
    return { items: await show(oldest), count: items.length, more: next !== null };
  }

  async function reviews(tx: Transaction): Promise<Overview["reviews"]> {
    const open = { ...reach, status: "open" };
    const count = await countReviews(tx, open, ATTENTION_LIMIT + 1);
    const { items } = await summariseReviews(tx, caller, open, { limit, order: "asc" });
    return { items, count: Math.min(count, ATTENTION_LIMIT), more: count > ATTENTION_LIMIT };
  }

  const gather = async (tx: Transaction): Promise<Overview> => ({
    reviews: await reviews(tx),
    overdue: await queue(
      await pageOfCommitments(tx, { ...reach, overdueAt: now }, COUNTED, "dueAt"),
      (row) => row.dueAt ?? now,
      (oldest) => showCommitments(tx, oldest, now),
    ),
    unconfirmed: await queue(
      await pageOfUnconfirmed(tx, reach, COUNTED),
      (row) => row.occurredAt,
      (oldest) => showEffects(tx, oldest, now),
    ),
    quarantined: await queue(
      await pageOfQuarantined(tx, reach, COUNTED),
      (row) => row.createdAt,
      (oldest) =>
        showAcrossLineages(tx, oldest, (row, facts) => ({
          ...showIncarnation(facts.lineageId, row),
          awaiting: row.awaiting,
          reviewId: facts.need("branch", row.principal).suspendedBy,
        })),
    ),
  });
  return transaction(gather, { readOnly: true });
}

/** The labels and sources that the caller can filter lineages by. */
export function getLineageFilters(caller: Caller): Promise<LineageFilters> {
  return transaction((tx) => lineageFilters(tx, reachOf(caller), FILTER_CHOICES), { readOnly: true });
}
