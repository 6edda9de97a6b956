import { showAskedAct } from "@/lib/contract/acts/act-review";
import type { Caller } from "@/lib/contract/caller";
import { first } from "@/lib/contract/lists";
import { compileReview, decideReview, planOfReview, withdrawReview } from "@/lib/contract/reviews/decide";
import { summaryOf } from "@/lib/contract/reviews/summary";
import type { Plan } from "@/lib/contract/schema/plan";
import type { Decision, DecisionAnswer, Review, ReviewRequest } from "@/lib/contract/schema/reviews";
import { findReview } from "@/lib/contract/state/lookup";
import type { ReviewRow } from "@/lib/contract/state/rows";
import { lineageOfReview } from "@/lib/store/ledger/directory";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { notFound, read, confinementOf } from "./access";
import { originIn, manifestsOfChildren } from "./manifests";
import { newContext, record, write, type WriteOptions, recordElsewhere } from "./write";

export async function lineageIdOfReview(caller: Caller, id: string): Promise<string> {
  const lineageId = await lineageOfReview(id, confinementOf(caller));
  if (lineageId === null) throw notFound("review", id);
  return lineageId;
}

/** The questions are compiled from the facts just before the decision. What an approval did is read from the log. */
async function planAtDecision(
  reader: LineageReader,
  row: ReviewRow,
  request: ReviewRequest,
  decision: NonNullable<ReviewRow["decision"]>,
): Promise<Plan> {
  const context = newContext({ role: "reviewer", actor: decision.by }, decision.at);
  const before = await reader.asOf(decision.seq - 1);
  const { plan } = await before.ask((facts) => compileReview(findReview(facts, row.id), request, facts, context));
  if (row.outcomeSeq === null || row.origin === "observed") return plan;

  const origin = await originIn(reader, first(request.type === "fork" ? request.children : [request.child]).id ?? "");
  const children = await manifestsOfChildren(await reader.asOf(row.outcomeSeq), origin, decision.at);
  return { ...plan, children, facts: origin.facts, continuity: origin.continuity, basis: origin.basis };
}

export async function reviewIn(reader: LineageReader, caller: Caller, id: string): Promise<Review> {
  const row = await reader.ask((facts) => findReview(facts, id));
  const { request, decision, suggestions, act: asked, rule } = row;
  const context = newContext(caller);
  const live = request && !decision ? await reader.ask((facts) => compileReview(row, request, facts, context)) : null;
  const plan =
    request && decision
      ? await planAtDecision(reader, row, request, decision)
      : (live?.plan ?? (await reader.ask((facts) => planOfReview(row, facts, context))));
  const summary = await reader.ask((facts) => summaryOf(facts, row, (!decision && plan?.findings) || []));
  const act = asked && (await reader.ask((facts) => showAskedAct(facts, row, asked, context)));
  return { ...summary, request: (live?.request as ReviewRequest | undefined) ?? request, suggestions, plan, act, rule };
}

export async function getReview(caller: Caller, id: string): Promise<Review> {
  return read(caller, await lineageIdOfReview(caller, id), (reader) => reviewIn(reader, caller, id));
}

export async function decide(
  caller: Caller,
  id: string,
  decision: Decision,
  options: WriteOptions & { dryRun?: boolean } = {},
): Promise<DecisionAnswer> {
  const lineageId = await lineageIdOfReview(caller, id);
  if (options.dryRun) {
    const context = newContext(caller, options.at);
    return (
      await read(caller, lineageId, (reader) => reader.ask((facts) => decideReview(id, decision, facts, context, true)))
    ).answer;
  }
  return write(caller, lineageId, options, async (ledger, context) => {
    const { answer, events, elsewhere = [] } = await ledger.ask((facts) => decideReview(id, decision, facts, context));
    await record(ledger, events, context);
    await recordElsewhere(ledger, elsewhere, context);
    return answer;
  });
}

export async function withdraw(caller: Caller, id: string, reason: string): Promise<Pick<DecisionAnswer, "status">> {
  return write(caller, await lineageIdOfReview(caller, id), {}, async (ledger, context) => {
    const { answer, events } = await ledger.ask((facts) => withdrawReview(id, reason, facts, context));
    await record(ledger, events, context);
    return { status: answer.status };
  });
}
