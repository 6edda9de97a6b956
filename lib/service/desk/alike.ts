import { setImmediate as nextTurn } from "node:timers/promises";
import type { Alike } from "@/lib/api/schemas/desk";
import type { Caller } from "@/lib/contract/caller";
import { isRefusal, Refusal } from "@/lib/contract/refusal";
import { answersIn } from "@/lib/contract/reviews/answer-words";
import { withApproval } from "@/lib/contract/reviews/answers";
import { cautionOn } from "@/lib/contract/reviews/cautions";
import { decideReview } from "@/lib/contract/reviews/decide";
import type { Reviewed } from "@/lib/contract/reviews/follow";
import { type Precedent, sameDecision } from "@/lib/contract/reviews/same-answer";
import type { Plan } from "@/lib/contract/schema/plan";
import { type Decision, type Review, reviewSummarySchema } from "@/lib/contract/schema/reviews";
import { findReview } from "@/lib/contract/state/lookup";
import { transaction } from "@/lib/store/database";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { pageOfReviews } from "@/lib/store/lists/reviews";
import { reachOf, read } from "../access";
import { lineageIdOfReview, reviewIn } from "../reviews";
import { newContext } from "../write";

const MOST_ALIKE = 50;

export async function precedentIn(reader: LineageReader, caller: Caller, id: string): Promise<Precedent> {
  const review = await reviewIn(reader, caller, id);
  if (!review.decision || review.status === "obsolete")
    throw new Refusal(
      "invalid-request",
      `This review is ${review.status}, so it has no answer to go by. Decide it first.`,
    );
  const before = await reader.asOf(review.decision.seq - 1);
  return { ...review, asked: await before.ask((facts) => findReview(facts, id).request) };
}

function inWords(decision: Decision, { request, kind }: Review, plan: Plan | null): Alike["items"][number]["answers"] {
  if (decision.decision !== "approve" || !plan || kind === "act") return [];
  // They all have the decision's reason, which is said once.
  const resolutions = decision.resolutions?.map((resolution) => ({ ...resolution, reason: "" }));
  const answered = request
    ? withApproval(request as Reviewed, { ...decision, resolutions })
    : { type: "merge" as const, parents: [], child: { name: "" }, resolutions };
  const unchanged = (key: string): boolean => key.startsWith("child ") && !decision.children?.length;
  return [...answersIn(answered, plan)].flatMap(([key, words]) => (unchanged(key) ? [] : words));
}

async function tryPrecedent(
  reader: LineageReader,
  caller: Caller,
  precedent: Precedent,
  id: string,
  unremarkable: Review[],
): Promise<Alike["items"][number]> {
  const open = await reviewIn(reader, caller, id);
  const review = reviewSummarySchema.parse(open);
  const unsettled = (caution: string): Alike["items"][number] => ({ review, decision: null, answers: [], caution });
  const decision = sameDecision(precedent, open);
  const context = newContext(caller);
  try {
    const { plan } = (await reader.ask((facts) => decideReview(id, decision, facts, context, true))).answer;
    const obstacle = decision.decision === "approve" && plan?.findings[0];
    if (obstacle) return unsettled(obstacle.message);
    const caution = cautionOn(precedent, open, unremarkable, caller);
    if (!caution) unremarkable.push(open);
    return { review, decision, answers: inWords(decision, open, plan), caution };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return unsettled(error.message);
  }
}

/** The open reviews of a decided one's group, each with what the same answer would give. Nothing is recorded. */
export async function findAlike(caller: Caller, id: string): Promise<Alike> {
  const precedent = await read(caller, await lineageIdOfReview(caller, id), (reader) =>
    precedentIn(reader, caller, id),
  );
  if (!precedent.group) return { items: [], more: false };
  const filter = { ...reachOf(caller), status: "open", group: precedent.group };
  const found = await transaction((tx) => pageOfReviews(tx, filter, { limit: MOST_ALIKE, order: "asc" }), {
    readOnly: true,
  });

  const items = [];
  const unremarkable: Review[] = [];
  for (const { lineageId, row } of found.items) {
    items.push(
      await read(caller, lineageId, (reader) => tryPrecedent(reader, caller, precedent, row.id, unremarkable)),
    );
    await nextTurn();
  }
  return { items, more: found.next !== null };
}
