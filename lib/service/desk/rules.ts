import { setImmediate as nextTurn } from "node:timers/promises";
import type { RuleTrial } from "@/lib/api/schemas/desk";
import type { Caller } from "@/lib/contract/caller";
import { changeFrom, proposeRule, tryChange } from "@/lib/contract/reviews/make-rule";
import { summaryOf } from "@/lib/contract/reviews/summary";
import type { PolicyChange } from "@/lib/contract/schema/policy";
import { currentPolicy } from "@/lib/contract/state/ledgers";
import { transaction } from "@/lib/store/database";
import { pageOfReviews } from "@/lib/store/lists/reviews";
import { reachOf, read } from "../access";
import { getReview, lineageIdOfReview } from "../reviews";
import { newContext, record, write, type WriteOptions } from "../write";
import { precedentIn } from "./alike";

const REVIEWS_TRIED = 100;

/** The change of policy that would have made this review's decision, if there is one. */
export async function suggestRule(caller: Caller, id: string): Promise<PolicyChange | null> {
  return read(caller, await lineageIdOfReview(caller, id), async (reader) =>
    changeFrom(await precedentIn(reader, caller, id), (await reader.ask(currentPolicy)).policy),
  );
}

/** Tries a change on the latest reviews of this one's kind that the same policy governs. */
export async function tryRule(caller: Caller, id: string, change: PolicyChange): Promise<RuleTrial> {
  const { kind, fleetId, lineageId } = await getReview(caller, id);
  const filter = { ...reachOf(caller, fleetId ? { fleetId } : { lineageId }), kind };
  const found = await transaction((tx) => pageOfReviews(tx, filter, { limit: REVIEWS_TRIED, order: "desc" }), {
    readOnly: true,
  });
  const context = newContext(caller);

  const items: RuleTrial["items"] = [];
  for (const { lineageId: holder, row } of found.items) {
    await read(caller, holder, async (reader) => {
      const opened = await reader.asOf(row.seq);
      const { settles, asDecided } = await opened.ask((facts) => tryChange(change, row, facts, context));
      if (settles) items.push({ review: await reader.ask((facts) => summaryOf(facts, row, [])), asDecided });
    });
    await nextTurn();
  }
  return { items, tried: found.items.length, more: found.next !== null };
}

/** Opens a review of kind `rule`, whose approval by an admin publishes it. */
export async function propose(
  caller: Caller,
  id: string,
  { change, reason }: { change: PolicyChange; reason: string },
  options: WriteOptions,
): Promise<{ reviewId: string }> {
  return write(caller, await lineageIdOfReview(caller, id), options, async (ledger, context) => {
    const opened = await ledger.ask((facts) => proposeRule(id, change, reason, facts, context));
    await record(ledger, [opened], context);
    return { reviewId: opened.data.id };
  });
}
