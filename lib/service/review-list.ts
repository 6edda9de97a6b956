import { GROUP_COUNT_LIMIT } from "@/lib/api/schemas/desk";
import type { Caller } from "@/lib/contract/caller";
import { unique } from "@/lib/contract/lists";
import { REFUSALS } from "@/lib/contract/refusal";
import { planOfReview } from "@/lib/contract/reviews/decide";
import { summaryOf } from "@/lib/contract/reviews/summary";
import type { Page } from "@/lib/api/schemas/lineage";
import { FINDING_CODES } from "@/lib/contract/schema/plan";
import type { Review, ReviewSummary } from "@/lib/contract/schema/reviews";
import type { ReviewRow } from "@/lib/contract/state/rows";
import { transaction, type Transaction } from "@/lib/store/database";
import { openLineage } from "@/lib/store/ledger/reader";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { countReviews, pageOfReviews, type ListedReview, type ReviewFilter } from "@/lib/store/lists/reviews";
import { reachOf } from "./access";
import { getReview } from "./reviews";
import { newContext } from "./write";

/** `assignee` is an actor's id, "me" or "nobody". */
export type ReviewQuery = {
  lineage?: string;
  fleet?: string;
  status?: string;
  kind?: string;
  group?: string;
  assignee?: string;
  quiet?: boolean;
};

function filterOf(
  caller: Caller,
  { lineage, fleet, status, kind, group, assignee: named, quiet }: ReviewQuery,
): ReviewFilter {
  const assignee = named === "me" ? caller.actor.id : named === "nobody" ? "" : named;
  return { ...reachOf(caller, { lineageId: lineage, fleetId: fleet }), status, kind, group, assignee, quiet };
}

const COUNT_LIMIT = 1000;
const SUMMARIES_KEPT = 5000;
/** Only a grant's expiry can change a summary without an event, and the review's own page is never cached. */
const SUMMARY_LIFE_MS = 60_000;

const summaries = new Map<string, { version: string; until: number; summary: ReviewSummary }>();

/** Saying what blocks a review means compiling it, so the answer is kept until its lineage changes. */
async function summarise(
  tx: Transaction,
  caller: Caller,
  { row, lineageId, version }: ListedReview,
): Promise<ReviewSummary> {
  const kept = summaries.get(row.id);
  if (kept?.version === version && kept.until > Date.now()) return kept.summary;

  const context = newContext(caller);
  const summary = await (
    await openLineage(tx, lineageId)
  ).ask((facts) => {
    const findings = (row.status === "open" && !row.act && planOfReview(row, facts, context)?.findings) || [];
    return summaryOf(facts, row, findings);
  });
  if (summaries.size >= SUMMARIES_KEPT) summaries.clear();
  summaries.set(row.id, { version, until: Date.now() + SUMMARY_LIFE_MS, summary });
  return summary;
}

/** Oldest first. `finding` keeps those that are blocked by a finding with that code now, and alerts with that code. */
export async function summariseReviews(
  tx: Transaction,
  caller: Caller,
  { finding, ...filter }: ReviewFilter & { finding?: string },
  page: PageRequest,
): Promise<Page<ReviewSummary>> {
  const items: ReviewSummary[] = [];
  let [cursor, lastListed]: (string | undefined)[] = [page.cursor];
  do {
    const found = await pageOfReviews(tx, filter, { ...page, cursor });
    for (const listed of found.items) {
      if (finding && !mayHave(listed.row, finding)) continue;
      const summary = await summarise(tx, caller, listed);
      if (finding && !summary.findings.some(({ code }) => code === finding)) continue;
      if (items.length === page.limit) return { items, next: lastListed ?? null };
      items.push(summary);
      lastListed = listed.cursor;
    }
    if (!finding) return { items, next: found.next };
    cursor = found.next ?? undefined;
  } while (cursor);
  return { items, next: null };
}

/** Rules out what can be ruled out without compiling. */
function mayHave({ alert, status }: ReviewRow, code: string): boolean {
  if (alert) return alert.code === code;
  return status === "open" && (FINDING_CODES.some((known) => known === code) || Object.hasOwn(REFUSALS, code));
}

export function listReviews(
  caller: Caller,
  query: PageRequest & ReviewQuery & { finding?: string },
): Promise<Page<ReviewSummary>> {
  const { finding, cursor, limit, order } = query;
  const filter = { ...filterOf(caller, query), finding };
  return transaction((tx) => summariseReviews(tx, caller, filter, { cursor, limit, order }), { readOnly: true });
}

/** How many reviews of each group are open, up to a limit. */
export function sizesOfGroups(caller: Caller, groups: string[]): Promise<Record<string, number>> {
  const count = async (tx: Transaction): Promise<Record<string, number>> => {
    const sizeOf = async (group: string): Promise<[string, number]> => [
      group,
      await countReviews(tx, filterOf(caller, { status: "open", group }), GROUP_COUNT_LIMIT),
    ];
    return Object.fromEntries(await Promise.all(unique(groups).map(sizeOf)));
  };
  return transaction(count, { readOnly: true });
}

export async function listReviewsInFull(...asked: Parameters<typeof listReviews>): Promise<Page<Review>> {
  const [caller] = asked;
  const { items: listed, next } = await listReviews(...asked);
  const items = [];
  for (const { id } of listed) items.push(await getReview(caller, id));
  return { items, next };
}

/** Counts up to a limit, so that a full inbox costs no more than a busy one. */
export async function tallyReviews(caller: Caller, query: ReviewQuery): Promise<{ count: number; more: boolean }> {
  const filter = filterOf(caller, query);
  const count = await transaction((tx) => countReviews(tx, filter, COUNT_LIMIT + 1), { readOnly: true });
  return { count: Math.min(count, COUNT_LIMIT), more: count > COUNT_LIMIT };
}
