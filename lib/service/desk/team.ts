import type { Assignment } from "@/lib/api/schemas/desk";
import { type Caller, hasRole } from "@/lib/contract/caller";
import type { Context } from "@/lib/contract/context";
import type { Decided } from "@/lib/contract/events/catalogue";
import { Refusal } from "@/lib/contract/refusal";
import { assignReview } from "@/lib/contract/reviews/desk";
import type { Actor } from "@/lib/contract/schema/manifest";
import type { Review, ReviewComment } from "@/lib/contract/schema/reviews";
import type { Facts } from "@/lib/contract/state/facts";
import { findReview } from "@/lib/contract/state/lookup";
import { placedAt } from "@/lib/store/log/erased";
import { findPerson, peopleWithRoles } from "@/lib/store/people/accounts";
import { exchangePresence, forgetPresence } from "@/lib/store/people/presence";
import { read } from "../access";
import { getReview, lineageIdOfReview } from "../reviews";
import { record, write, type WriteOptions } from "../write";

// Who has a review, who is looking at it, and what they say.

const MOST_REVIEWERS = 500;
const PRESENT_MS = 25_000;

export async function writeToReview(
  caller: Caller,
  id: string,
  options: WriteOptions,
  decide: (facts: Facts, context: Context) => Decided[],
): Promise<Review> {
  await write(caller, await lineageIdOfReview(caller, id), options, async (ledger, context) => {
    await record(ledger, await ledger.ask((facts) => decide(facts, context)), context);
    return {};
  });
  return getReview(caller, id);
}

export const listReviewers = (): Promise<Pick<Actor, "id" | "name">[]> =>
  peopleWithRoles(["reviewer", "admin"], MOST_REVIEWERS);

async function reviewerNamed(caller: Caller, to: string): Promise<Actor> {
  if (to === "me" || to === caller.actor.id) return caller.actor;
  const person = await findPerson({ id: to });
  if (person && hasRole(person, "reviewer")) return { kind: "person", id: person.id, name: person.name };
  throw new Refusal("not-found", `to: no reviewer has the id '${to}'. They may have left, or have another role now.`);
}

export async function assign(caller: Caller, id: string, { to: named, instead }: Assignment): Promise<Review> {
  const to = named === null ? null : await reviewerNamed(caller, named);
  return writeToReview(caller, id, {}, (facts, context) => assignReview(id, { to, instead }, facts, context));
}

export async function listComments(caller: Caller, id: string): Promise<ReviewComment[]> {
  return read(caller, await lineageIdOfReview(caller, id), async (reader) => {
    const { comments } = await reader.ask((facts) => findReview(facts, id));
    const events = await Promise.all(comments.map((seq) => placedAt(reader.tx, reader.lineageId, seq)));
    return events.flatMap(({ type, seq, actor, occurredAt, data }) =>
      type === "review.commented" ? { seq, by: actor, at: occurredAt, text: data.text } : [],
    );
  });
}

/** Says that the caller has the review open, and answers with who else has. */
export async function othersPresent(caller: Caller, id: string): Promise<string[]> {
  await read(caller, await lineageIdOfReview(caller, id), async () => {});
  const since = new Date(Date.now() - PRESENT_MS).toISOString();
  await forgetPresence(since);
  return exchangePresence(id, caller.actor, new Date().toISOString(), since);
}
