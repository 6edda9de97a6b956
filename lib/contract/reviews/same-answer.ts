import { canonical, sameJson } from "../digest";
import { only, uniqueBy } from "../lists";
import type { MergeAuthority, RequestOf, Resolution } from "../schema/operations";
import type { Finding, Plan, Side } from "../schema/plan";
import type { Approval, Decision, Review, ReviewRequest } from "../schema/reviews";
import { labelOf } from "./shape";

// Carries one review's decision over to another of its group. Branches are matched by role, and never by id.

/** A decided review, with its request as it was first asked. */
export type Precedent = Review & { asked: ReviewRequest | null };

type Given = Omit<Approval, "decision" | "basis" | "reason" | "seen">;

/** What all of them agree on, if there are any. */
const unanimous = <T>(answers: T[]): T | undefined => only(uniqueBy(answers, canonical));

function forkAnswers(
  decided: RequestOf<"fork">,
  { asked, plan }: Precedent,
  request: RequestOf<"fork">,
  open: Plan,
): Given {
  const before = asked?.type === "fork" ? asked : decided;
  const standIn = (id: string | undefined): string | undefined => {
    const child = before.children.find((one) => one.id === id);
    return only(request.children.filter((one) => child && labelOf(one) === labelOf(child)))?.id;
  };
  const given = (decided.rules ?? [])
    .filter((rule) => !before.rules?.some((earlier) => sameJson(earlier, rule)))
    .map(({ commitment, ...rule }) => ({
      terms: plan?.duties.find((duty) => duty.commitment.id === commitment)?.commitment.terms,
      rule: rule.rule === "assigned" ? { ...rule, to: standIn(rule.to) ?? "" } : rule,
    }));
  const forAll = unanimous(given.map(({ rule }) => rule));

  const rules = open.duties.flatMap(({ commitment: { id, terms }, rule: settled }) => {
    const rule = forAll ?? unanimous(given.filter((one) => one.terms === terms).map((one) => one.rule));
    return settled === null && rule && !(rule.rule === "assigned" && !rule.to) ? { commitment: id, ...rule } : [];
  });
  const children = decided.children.flatMap(({ id, role, scopes }, index) => {
    const was = before.children[index];
    const change = { ...(role !== was?.role && { role }), ...(!sameJson(scopes, was?.scopes) && { scopes }) };
    const child = standIn(id);
    return child && Object.keys(change).length > 0 ? { id: child, ...change } : [];
  });
  return { rules, children };
}

type Fate = Pick<NonNullable<Resolution["drop"]>[number], "as" | "evidence"> | "kept";

/** A clash's sides are conversations, which have only their order in common. */
const partOf = (kind: Review["kind"], side: Side, index: number): string =>
  kind === "clash" ? (index === 0 ? "newest" : "earlier") : labelOf(side);

function fatesGiven({ kind, plan, request }: Precedent): { part: string; fate: Fate }[] {
  const resolutions = (request?.type === "merge" && request.resolutions) || [];
  return (plan?.settled ?? []).flatMap(({ id, sides }) =>
    sides.flatMap((side, index) => {
      const { commitment, fate: decided } = side;
      if (!commitment || (kind === "clash" ? !decided : commitment.status !== "active")) return [];
      const drop = resolutions
        .find(({ finding }) => finding === id)
        ?.drop?.find((one) => one.commitment === commitment.id);
      const as = decided ?? drop?.as ?? "kept";
      const evidence = as === "released" ? (drop?.evidence ?? commitment.cause.because) : undefined;
      return { part: partOf(kind, side, index), fate: as === "kept" ? as : { as, evidence } };
    }),
  );
}

function dropsLike(precedent: Precedent, { sides }: Finding): Pick<Resolution, "drop"> | undefined {
  const given = fatesGiven(precedent);
  const drop: Resolution["drop"] = [];
  for (const [index, side] of sides.entries()) {
    // A promise that has been kept since is news, which the precedent may not have weighed.
    if (side.commitment?.status !== "active") return undefined;
    const fate = unanimous(
      given.filter(({ part }) => part === partOf(precedent.kind, side, index)).map((one) => one.fate),
    );
    if (!fate) return undefined;
    if (fate !== "kept") drop.push({ lineage: side.lineageId, commitment: side.commitment.id, ...fate });
  }
  return { drop };
}

/** The side whose value a reviewer took, if they took one's. */
export const sideTaken = ({ sides }: Finding, { value }: Resolution): Side | undefined =>
  only(sides.filter(({ preference }) => sameJson(preference?.values, [value])));

function valueLike({ plan, request }: Precedent, question: Finding): Pick<Resolution, "rule" | "value"> | undefined {
  const earlier = plan?.settled.find(({ id }) => id === question.id);
  const given = request?.type === "merge" && request.resolutions?.find(({ finding }) => finding === question.id);
  if (!earlier || !given) return undefined;
  const taken = given.rule === "deliberate" && sideTaken(earlier, given);
  // A value that the reviewer typed may be about that one customer.
  if (!taken) return given.value === undefined ? { rule: given.rule } : undefined;
  const value = only(only(question.sides.filter((side) => labelOf(side) === labelOf(taken)))?.preference?.values ?? []);
  return value === undefined ? undefined : { rule: "deliberate", value };
}

function authorityLike({ plan, request }: Precedent, { sides }: Finding): MergeAuthority | undefined {
  const given = request?.type === "merge" ? request.authority : undefined;
  if (!given || "mint" in given) return given;
  const chosen = plan?.settled
    .find(({ code }) => code === "authority-undecided")
    ?.sides.find(({ incarnationId, principal }) => [incarnationId, principal].includes(given.select));
  const select = only(sides.filter((side) => chosen && labelOf(side) === labelOf(chosen)))?.incarnationId;
  return select ? { select } : undefined;
}

function mergeAnswers(precedent: Precedent, { findings }: Plan, reason: string): Given {
  const undecided = findings.find(({ code }) => code === "authority-undecided");
  const resolutions = findings.flatMap((question) => {
    const answer =
      (question.code === "commitment-conflict" && dropsLike(precedent, question)) ||
      (question.code === "preference-conflict" && valueLike(precedent, question));
    return answer ? { finding: question.id, ...answer, reason } : [];
  });
  return { authority: undecided && authorityLike(precedent, undecided), resolutions };
}

/** As much of the precedent's answer as fits. Only compiling it shows whether that settles the review. */
export function sameDecision(precedent: Precedent, { request, plan, comments, assignee }: Review): Decision {
  const seen = { comments, assignee: assignee?.id ?? null };
  const reason = precedent.decision?.reason ?? "";
  if (precedent.status !== "approved" || !plan)
    return { decision: precedent.status === "acknowledged" ? "acknowledge" : "reject", reason, seen };
  const answers =
    precedent.request?.type === "fork" && request?.type === "fork"
      ? forkAnswers(precedent.request, precedent, request, plan)
      : mergeAnswers(precedent, plan, reason);
  return { decision: "approve", basis: plan.basis, reason, seen, ...answers };
}
