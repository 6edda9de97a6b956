import type { FindingCode } from "@/lib/contract/schema/plan";
import { capitalise, count } from "../../words";

const FINDINGS: Record<FindingCode, { name: string; counted: (amount: number) => string }> = {
  "commitment-unassigned": {
    name: "Promise without an owner",
    counted: (amount) => `${count(amount, "promise needs", "promises need")} an owner`,
  },
  "fork-prohibited": {
    name: "Promise that blocks a fork",
    counted: (amount) => `${count(amount, "promise blocks", "promises block")} the fork`,
  },
  "effect-unconfirmed": { name: "Unconfirmed effect", counted: (amount) => count(amount, "unconfirmed effect") },
  "authority-undecided": { name: "Authority undecided", counted: () => "Authority undecided" },
  "commitment-conflict": {
    name: "Promise clash",
    counted: (amount) => count(amount, "promise clash", "promise clashes"),
  },
  "preference-conflict": { name: "Preference conflict", counted: (amount) => count(amount, "preference conflict") },
};

export const BLOCKING_CODES = Object.keys(FINDINGS);

const wordsFor = (code: string): (typeof FINDINGS)[FindingCode] | undefined =>
  Object.hasOwn(FINDINGS, code) ? FINDINGS[code as FindingCode] : undefined;

/** The codes of alerts and refusals read well enough without their hyphens. */
export function findingName(code: string): string {
  return wordsFor(code)?.name ?? capitalise(code.replaceAll("-", " "));
}

/** "2 promises need an owner". */
export function findingWords({ code, count: amount }: { code: string; count: number }): string {
  return wordsFor(code)?.counted(amount) ?? findingName(code);
}
