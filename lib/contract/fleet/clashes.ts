// When a promise is contested by earlier ones in its fleet, and when it stops being so.

import { areUnreconciled } from "../compile/merge-commitments";
import { type Context, newId } from "../context";
import type { Decided, EventData } from "../events/catalogue";
import { LIMITS } from "../limits";
import { uniqueBy, first } from "../lists";
import { Refusal } from "../refusal";
import { closeAsObsolete } from "../reviews/obsolete";
import type { Facts } from "../state/facts";
import { owedBy, isDebtor } from "../state/ledgers";
import { each } from "../state/missing";
import type { Located, FiledQuery } from "../state/outside";
import type { CommitmentRow, BranchRow, ReviewRow } from "../state/rows";
import { promiseRef, topics } from "./filings";

type Promised = Pick<CommitmentRow, "id" | "creditor" | "subject" | "consequential" | "exclusive">;
type Rival = Located<"commitment">;

const DAY_MS = 86_400_000;

export const refOf = ({ lineage, row }: Rival): string => promiseRef(lineage.id, row.id);

const isDropped = ({ status }: CommitmentRow): boolean => status === "released" || status === "violated";

/** One more than a clash lists, to tell whether there are more. */
function standingAgainst(facts: Facts, promise: Promised, now: string, lineage: FiledQuery["lineage"]): Rival[] {
  const { fleetId } = facts.lineage;
  const { subject, creditor } = promise;
  if (fleetId === null || subject === null || !promise.consequential) return [];
  const since = new Date(Date.parse(now) - LIMITS.keptPromiseDays * DAY_MS).toISOString();
  const lock = topics.promised(fleetId, subject);
  const searched = promise.exclusive
    ? [lock]
    : [topics.promisedTo(fleetId, subject, creditor), topics.promisedExclusively(fleetId, subject)];
  const limit = LIMITS.clashRivals + 1;
  const found = each(searched, (topic) =>
    facts.outside({ outside: "filed", of: "commitment", topic, since, limit, lineage, lock }),
  );
  return uniqueBy(found.flat(), refOf);
}

function openClash(facts: Facts, id: string, found: Rival[], context: Context): Decided[] {
  if (found.length === 0) return [];
  const rivals = found.slice(0, LIMITS.clashRivals);
  const own = rivals.filter(({ lineage }) => lineage.id === facts.lineageId).map(({ row }) => row.id);
  const data: EventData<"review.opened"> = {
    id: newId(context, "clash", id),
    kind: "clash",
    origin: "request",
    commitments: [id, ...own],
    clash: { rivals: rivals.map(refOf), more: found.length > rivals.length },
  };
  return [{ type: "review.opened", actor: context.caller.actor, data }];
}

/** Compares a new promise with those of the fleet's other lineages. */
export function contestNewPromise(facts: Facts, promise: Promised, context: Context): Decided[] {
  return openClash(
    facts,
    promise.id,
    standingAgainst(facts, promise, context.now, { except: facts.lineageId }),
    context,
  );
}

/** Compares what a retiring delegate hands up with what its delegators owe, or the lineage has kept. */
export function contestHandedUp(facts: Facts, delegate: BranchRow, context: Context): Decided[] {
  if (facts.lineage.fleetId === null || delegate.delegators.length === 0) return [];
  return each(owedBy(facts, [delegate.id]), (handed) => {
    const inReview = facts.needAll("review", handed.contestedIn).flatMap(({ commitments }) => commitments);
    const rivals = standingAgainst(facts, handed, context.now, { only: facts.lineageId }).filter(
      ({ row }) =>
        areUnreconciled(handed, row) &&
        !inReview.includes(row.id) &&
        (row.status !== "active" || delegate.delegators.some((delegator) => isDebtor(row, delegator))),
    );
    return openClash(facts, handed.id, rivals, context);
  }).flat();
}

export function requireUncontested({ id, contestedIn: [reviewId] }: CommitmentRow): void {
  if (!reviewId) return;
  const detail = `Commitment '${id}' clashes with an earlier promise about the same thing. Do not carry it out until a reviewer has decided review ${reviewId}.`;
  throw new Refusal("commitment-contested", detail, { reviewId });
}

/** A clash's earlier promises, oldest first. One whose lineage was left behind by an import is not among them. */
export function rivalsIn(facts: Facts, { clash }: ReviewRow): Rival[] {
  const found = each(clash?.rivals ?? [], (topic) => facts.outside({ outside: "filed", of: "commitment", topic }));
  return found.flat().sort((a, b) => Date.parse(a.row.createdAt) - Date.parse(b.row.createdAt));
}

/** The promises that these events release or violate. */
export function droppedBy(events: readonly Decided[]): string[] {
  return events.flatMap(({ type, data }) =>
    type === "commitment.settled" && data.status !== "discharged" ? data.id : [],
  );
}

/** The open clashes, in any of the fleet's lineages, in which one of these promises has a part. */
export function clashesOver(facts: Facts, ids: readonly string[]): { lineageId: string; reviewId: string }[] {
  const { lineageId } = facts;
  const { fleetId } = facts.lineage;
  return each(facts.needAll("commitment", ids), ({ id, subject, contestedIn }) => {
    if (fleetId === null || subject === null) return [];
    const topic = topics.clashingWith(promiseRef(lineageId, id));
    const others = facts.outside({ outside: "filed", of: "review", topic, lock: topics.promised(fleetId, subject) });
    return [
      ...contestedIn.map((reviewId) => ({ lineageId, reviewId })),
      ...others.map(({ lineage, row }) => ({ lineageId: lineage.id, reviewId: row.id })),
    ];
  }).flat();
}

export function closeClashIfSpent(facts: Facts, reviewId: string): Decided[] {
  const review = facts.need("review", reviewId);
  if (review.status !== "open") return [];
  const contested = facts.need("commitment", first(review.commitments));
  if (isDropped(contested))
    return [closeAsObsolete(reviewId, `The contested promise was ${contested.status} in the meantime.`)];
  const anyStands = review.clash?.more || rivalsIn(facts, review).some(({ row }) => !isDropped(row));
  return anyStands ? [] : [closeAsObsolete(reviewId, "Every promise that it clashed with was released or violated.")];
}
