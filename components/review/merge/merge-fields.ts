import type { Commitment, Preference } from "@/lib/contract/schema/manifest";
import type { MergeAuthority, RequestOf, Resolution } from "@/lib/contract/schema/operations";
import type { Finding, Plan } from "@/lib/contract/schema/plan";
import type { Json } from "@/lib/contract/schema/primitives";
import type { WordedAnswers } from "@/lib/contract/reviews/answer-words";
import { FATE_WORDS, fateKey } from "@/lib/contract/reviews/answer-words";
import { PREVIEW_REASON } from "../form/calls";
import { readValue } from "../typed-text";

/** In a fleet's clash two conversations may have given their promises one id, so it takes the lineage too. */
export type PromiseRef = { commitment: string; lineage?: string };

export const isSamePromise = (a: PromiseRef, b: PromiseRef): boolean =>
  a.commitment === b.commitment && a.lineage === b.lineage;

export type Fate = PromiseRef & { as: "kept" | "released" | "violated"; evidence: string };

/** An answer to one question, which may be unfinished. Without a reason of its own, it takes the decision's. */
export type Answer = {
  finding: string;
  reason: string;
  /** The reason is someone else's, and goes when their answer is changed. */
  borrowed?: boolean;
  preference?: { take: Json } | { typed: string } | "plural";
  fates?: Fate[];
};

export type MergeFields = {
  childId: string;
  name: string;
  authority?: MergeAuthority;
  /** That of the parent whose authority is selected, which outlasts a handoff. */
  selectedBranch?: string;
  answers: Answer[];
};

/** A finding, open or settled. */
export type Question = Finding & { because?: string };

const ORDER = ["preference-conflict", "commitment-conflict", "authority-undecided"];

/** In an order that does not change as they are answered. */
export function questionsIn({ findings, settled }: Plan): Question[] {
  return [...findings, ...settled]
    .filter(({ code }) => ORDER.includes(code))
    .sort(
      (a, b) => ORDER.indexOf(a.code) - ORDER.indexOf(b.code) || `${a.ref} ${a.id}`.localeCompare(`${b.ref} ${b.id}`),
    );
}

export function activeIn({ sides }: Finding): Commitment[] {
  return sides.flatMap(({ commitment }) => (commitment?.status === "active" ? [commitment] : []));
}

export function isAbout({ sides }: Question, { proposition, scope }: Preference): boolean {
  return sides.some(({ preference }) => preference?.proposition === proposition && preference.scope === scope);
}

/** Someone else's resolution. It says nothing of a promise that was made after `givenAt`. */
export function answerFrom(
  { finding, reason, rule, value, drop }: Resolution,
  question: Finding,
  givenAt?: string,
): Answer {
  const theirs = { finding, reason, borrowed: true };
  if (!drop) return { ...theirs, preference: rule === "plural" ? "plural" : { take: value ?? null } };
  const fates = activeIn(question)
    .filter(({ createdAt }) => givenAt === undefined || createdAt <= givenAt)
    .map(({ id }): Fate => {
      const dropped = drop.find(({ commitment }) => commitment === id);
      return { commitment: id, as: dropped?.as ?? "kept", evidence: dropped?.evidence ?? "" };
    });
  return { ...theirs, fates };
}

export function changed(answer: Answer, change: Partial<Answer>): Answer {
  return { ...answer, ...(answer.borrowed && { reason: "" }), ...change, borrowed: false };
}

/** What is missing from an answer that was begun. Until it is there, no earlier answer may stand in for it. */
export function unfinishedIn(answers: Answer[], plan: Plan): string | undefined {
  for (const question of questionsIn(plan)) {
    const answer = answers.find(({ finding }) => finding === question.id);
    if (!answer || !(answer.fates ?? answer.preference) || outcomeOf(answer, question)) continue;
    if (answer.preference) return `Give the value of ${question.ref} first.`;
    const unproven = answer.fates?.some(({ as, evidence }) => as === "released" && !evidence.trim());
    return unproven
      ? "Give the evidence of the creditor's consent first."
      : `Decide each promise about ${question.ref} first.`;
  }
}

function outcomeOf({ preference, fates }: Answer, question: Finding): Omit<Resolution, "finding" | "reason"> | null {
  if (preference === "plural") return { rule: "plural" };
  if (preference && "take" in preference) return { rule: "deliberate", value: preference.take };
  if (preference?.typed.trim()) return { rule: "deliberate", value: readValue(preference.typed) };
  if (!fates) return null;

  const drop: NonNullable<Resolution["drop"]> = [];
  for (const { commitment, lineageId, fate: decided } of question.sides) {
    if (!commitment || (commitment.status !== "active" && !decided)) continue;
    const promise = { commitment: commitment.id, lineage: lineageId };
    const fate = fates.find((given) => isSamePromise(given, promise));
    if (!fate || (fate.as === "released" && !fate.evidence.trim())) return null;
    if (fate.as === "released") drop.push({ ...promise, as: fate.as, evidence: fate.evidence.trim() });
    if (fate.as === "violated") drop.push({ ...promise, as: fate.as });
  }
  return { drop };
}

/** The finished answers to questions that the plan still asks. */
export function resolutionsOf(answers: Answer[], plan: Plan, reason: string): Resolution[] {
  return questionsIn(plan).flatMap((question) => {
    const answer = answers.find(({ finding }) => finding === question.id);
    const outcome = answer && outcomeOf(answer, question);
    if (!outcome) return [];
    return [
      { finding: question.id, ...outcome, reason: reason === PREVIEW_REASON ? reason : answer.reason.trim() || reason },
    ];
  });
}

/** Each fate that was chosen, whether or not its question has been finished. */
export function fatesBegunIn({ answers }: MergeFields, plan: Plan): WordedAnswers {
  const begun: WordedAnswers = new Map();
  for (const { id, sides } of questionsIn(plan)) {
    const fates = answers.find(({ finding }) => finding === id)?.fates ?? [];
    for (const { commitment, lineageId: lineage } of sides) {
      const fate = commitment && fates.find((given) => isSamePromise(given, { commitment: commitment.id, lineage }));
      if (!fate) continue;
      const evidence = fate.as === "released" && fate.evidence ? `: ${fate.evidence}` : "";
      begun.set(fateKey(id, lineage, commitment.id), {
        question: commitment.terms,
        answer: FATE_WORDS[fate.as] + evidence,
      });
    }
  }
  return begun;
}

export function mergeRequest(
  parents: string[],
  fields: MergeFields,
  plan: Plan | undefined,
  reason: string,
): RequestOf<"merge"> {
  const resolutions = plan ? resolutionsOf(fields.answers, plan, reason) : [];
  return {
    type: "merge",
    parents,
    child: { id: fields.childId, name: fields.name.trim() || "merged" },
    authority: plan && fields.authority,
    resolutions: resolutions.length > 0 ? resolutions : undefined,
  };
}

export function withAnswers(answers: Answer[], added: Answer[]): Answer[] {
  return [...answers.filter(({ finding }) => !added.some((answer) => answer.finding === finding)), ...added];
}
