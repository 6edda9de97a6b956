import type { MergeAuthority, OperationRequest, Resolution } from "../schema/operations";
import type { Finding, Plan } from "../schema/plan";
import { listed, showValue } from "../words";

/** Answers in words, by a key for their question. */
export type WordedAnswers = Map<string, { question: string; answer: string }>;

export const FATE_WORDS = { kept: "Keep it", released: "Release it", violated: "We broke this promise" } as const;
export const RULE_WORDS = { shared: "Shared", service: "Outside the agents", prohibited: "Block fork" } as const;

export const abstaining = (values: number): string =>
  `Keep ${values > 2 ? "all, and act on none" : "both, and act on neither"}`;

export const fateKey = (finding: string, lineageId: string | undefined, commitment: string): string =>
  `${finding} ${lineageId} ${commitment}`;

function authorityWords(authority: MergeAuthority, { sides }: Finding): string {
  if ("mint" in authority) return `New permissions: ${listed(authority.mint, 8) || "none"}`;
  return `Continue as ${sides.find(({ incarnationId }) => incarnationId === authority.select)?.name ?? authority.select}`;
}

function addResolution(answers: WordedAnswers, { id, ref, sides }: Finding, resolution: Resolution | undefined): void {
  const because = resolution?.reason ? ` (“${resolution.reason}”)` : "";
  if (resolution?.rule) {
    const value = resolution.rule === "plural" ? abstaining(sides.length) : showValue(resolution.value);
    answers.set(id, { question: ref ?? "", answer: value + because });
  }
  for (const { commitment, lineageId, fate: decided } of sides) {
    if (!commitment || (commitment.status !== "active" && !decided)) continue;
    const drop = resolution?.drop?.find(
      (one) => one.commitment === commitment.id && (one.lineage ?? lineageId) === lineageId,
    );
    const fate = resolution ? (drop?.as ?? "kept") : undefined;
    const evidence = drop?.evidence ? `: ${drop.evidence}` : "";
    if (fate)
      answers.set(fateKey(id, lineageId, commitment.id), {
        question: commitment.terms,
        answer: FATE_WORDS[fate] + evidence + because,
      });
  }
}

/** What a fork's or a merge's request says to the questions of a plan. */
export function answersIn(request: OperationRequest, plan: Plan): WordedAnswers {
  const answers: WordedAnswers = new Map();
  if (request.type === "fork") {
    const terms = new Map(
      plan.duties.map(({ commitment }) => [commitment.id, `${commitment.terms}, to ${commitment.creditor}`]),
    );
    const names = new Map(request.children.map(({ id, name }) => [id, name]));
    for (const given of request.rules ?? []) {
      const answer = given.rule === "assigned" ? (names.get(given.to) ?? given.to) : RULE_WORDS[given.rule];
      answers.set(`promise ${given.commitment}`, { question: terms.get(given.commitment) ?? given.commitment, answer });
    }
    for (const [index, { id, name, role, scopes }] of request.children.entries()) {
      const details = [name, role && `role ${role}`, scopes && `may ${listed(scopes, 8) || "do nothing"}`];
      answers.set(`child ${id}`, { question: `Child ${index + 1}`, answer: details.filter(Boolean).join(", ") });
    }
  }
  if (request.type !== "merge") return answers;

  for (const question of [...plan.settled, ...plan.findings]) {
    if (question.code === "authority-undecided" && request.authority)
      answers.set(question.id, { question: "Authority", answer: authorityWords(request.authority, question) });
    addResolution(
      answers,
      question,
      request.resolutions?.find(({ finding }) => finding === question.id),
    );
  }
  return answers;
}

/** A fleet's clash has no request. Its plan has the fate of each promise. */
export function fatesIn({ settled }: Plan): WordedAnswers {
  const answers: WordedAnswers = new Map();
  for (const { id, sides } of settled) {
    for (const { commitment, lineageId, fate } of sides)
      if (commitment && fate)
        answers.set(fateKey(id, lineageId, commitment.id), { question: commitment.terms, answer: FATE_WORDS[fate] });
  }
  return answers;
}
