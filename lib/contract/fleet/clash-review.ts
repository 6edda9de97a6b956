// The review of a clash. It is a merge's question about promises, with sides that may be in several lineages.

import { type Caller, reaches } from "../caller";
import { findingId, refusalAsFinding } from "../compile/findings";
import type { Context } from "../context";
import type { Decided, EventData } from "../events/catalogue";
import { first, groupBy } from "../lists";
import { showCommitment } from "../manifest";
import { Refusal } from "../refusal";
import { plainPlan } from "../reviews/plain-plan";
import type { Actor } from "../schema/manifest";
import type { Resolution } from "../schema/operations";
import type { Finding, Plan, Side } from "../schema/plan";
import type { Facts } from "../state/facts";
import { each } from "../state/missing";
import type { Located } from "../state/outside";
import type { ReviewRow } from "../state/rows";
import { counted, quoted } from "../words";
import { rivalsIn, refOf } from "./clashes";

type Member = Located<"commitment">;
type Drop = NonNullable<Resolution["drop"]>[number] & { member: Member };

/** Events for another lineage's log, which are recorded together with the decision or not at all. */
export type Elsewhere = { lineageId: string; events: Decided[] };

export type CompiledClash = {
  plan: Plan;
  /** What the review's log keeps of the answer. */
  outcome: EventData<"review.closed">["outcome"];
  events: Decided[];
  elsewhere: Elsewhere[];
};

function dropsOf({ drop = [] }: Resolution, members: Member[], caller: Caller): Drop[] {
  return drop.map((asked) => {
    const { lineage, commitment } = asked;
    if (!lineage)
      throw new Refusal(
        "invalid-request",
        `resolutions: name the 'lineage' of '${commitment}', as its side in the plan does.`,
      );
    const member = members.find((one) => one.lineage.id === lineage && one.row.id === commitment);
    if (member && reaches(caller, member.lineage)) return { ...asked, member };
    throw new Refusal(
      "invalid-request",
      `resolutions: '${commitment}' of lineage '${lineage}' is not in this clash. Take it out of 'drop'.`,
    );
  });
}

function sideOfMember(facts: Facts, { lineage, row }: Member, caller: Caller, fate: Side["fate"]): Side {
  if (!reaches(caller, lineage)) {
    const elsewhere = { subject: row.subject, status: row.status };
    return { principal: "", incarnationId: "", name: "Another conversation", role: null, elsewhere };
  }
  const side = { principal: row.madeBy, incarnationId: row.incarnationId, name: lineage.name, role: null };
  const maker = lineage.id === facts.lineageId ? facts.need("incarnation", row.incarnationId) : null;
  return { ...side, role: maker?.role ?? null, lineageId: lineage.id, commitment: showCommitment(row), fate };
}

/** The reviewer's reason may speak of either customer, so another conversation's log gets only its own evidence. */
function settlement(
  { member, as, evidence }: Drop,
  review: ReviewRow,
  reason: string,
  facts: Facts,
  actor: Actor,
): Decided {
  const { id, incarnationId } = member.row;
  const own = member.lineage.id === facts.lineageId;
  const because =
    evidence ?? (own ? reason : "A reviewer gave it up, as it clashed with another conversation's promise.");
  return {
    type: "commitment.settled",
    actor,
    data: { id, status: as, incarnationId, because, reviewId: own ? review.id : undefined },
  };
}

/** The plan of a clash as the caller may see it: with the resolutions given, or as it was decided. */
export function compileClash(
  review: ReviewRow,
  facts: Facts,
  { caller }: Context,
  resolutions: Resolution[] = [],
): CompiledClash {
  const contested = { lineage: facts.lineage, row: facts.need("commitment", first(review.commitments)) };
  const members = [contested, ...rivalsIn(facts, review)];
  const id = findingId("commitment-conflict", review.id);
  const resolution = resolutions.find((given) => given.finding === id);
  const asked = resolution ? dropsOf(resolution, members, caller) : [];
  const drops = asked.filter(({ member }) => member.row.status === "active");
  const tooLate = asked
    .filter((drop) => !drops.includes(drop))
    .map(
      ({ member: { row } }) =>
        new Refusal("commitment-settled", `resolutions: '${row.id}' is already ${row.status}. Take it out of 'drop'.`),
    );

  const fates = members
    .filter(({ row }) => row.status === "active")
    .map((member) => ({
      ref: refOf(member),
      fate: drops.find((drop) => drop.member === member)?.as ?? ("kept" as const),
    }));
  const outcome = review.clash?.outcome ?? (resolution && { reason: resolution.reason, fates });
  const fateOf = (member: Member): Side["fate"] => outcome?.fates.find(({ ref }) => ref === refOf(member))?.fate;
  const { subject } = contested.row;
  const howMany = `${review.clash?.more ? "more than " : ""}${counted(review.clash?.rivals.length ?? 0, "earlier promise")}`;
  const finding: Finding = {
    id,
    code: "commitment-conflict",
    ref: subject,
    message: `${quoted(contested.row.terms)} clashes with ${howMany} about ${subject}.`,
    sides: each(members, (member) => sideOfMember(facts, member, caller, fateOf(member))),
  };
  const decider = review.decision?.by ?? caller.actor;
  const because = outcome ? `Settled by ${decider.name}: ${outcome.reason}` : review.decision?.reason;
  const findings = [...tooLate.map(refusalAsFinding), ...(because ? [] : [finding])];

  const byLineage = groupBy(drops, ({ member }) => member.lineage.id);
  const logs = [...byLineage].map(([lineageId, dropped]) => ({
    lineageId,
    events: dropped.map((drop) => settlement(drop, review, outcome?.reason ?? "", facts, caller.actor)),
  }));
  const seen = members.map((member) => [refOf(member), member.row.status]);
  return {
    outcome,
    events: logs.find(({ lineageId }) => lineageId === facts.lineageId)?.events ?? [],
    elsewhere: logs.filter(({ lineageId }) => lineageId !== facts.lineageId),
    plan: plainPlan("merge", facts, seen, {
      findings,
      settled: because ? [{ ...finding, because }] : [],
      controls: drops.map(
        ({ member: { row } }) => `See that ${row.creditor} knows that ${quoted(row.terms)} no longer stands.`,
      ),
    }),
  };
}
