import type { FindingCode } from "@/lib/contract/schema/plan";
import { counted } from "@/lib/contract/words";
import { capitalise } from "../../words";

const FINDINGS: Record<FindingCode, { name: string; counted: (count: number) => string }> = {
  "commitment-unassigned": {
    name: "Promise without an owner",
    counted: (count) => `${counted(count, "promise needs", "promises need")} an owner`,
  },
  "fork-prohibited": {
    name: "Promise that blocks a fork",
    counted: (count) => `${counted(count, "promise blocks", "promises block")} the fork`,
  },
  "effect-unconfirmed": { name: "Unconfirmed act", counted: (count) => counted(count, "unconfirmed act") },
  "authority-undecided": { name: "Authority undecided", counted: () => "Authority undecided" },
  "commitment-conflict": {
    name: "Promise clash",
    counted: (count) => counted(count, "promise clash", "promise clashes"),
  },
  "preference-conflict": { name: "Preference conflict", counted: (count) => counted(count, "preference conflict") },
};

export const BLOCKING_CODES = Object.keys(FINDINGS);

const wordsFor = (code: string): (typeof FINDINGS)[FindingCode] | undefined =>
  Object.hasOwn(FINDINGS, code) ? FINDINGS[code as FindingCode] : undefined;

/** The codes of alerts and refusals read well enough without their hyphens. */
export function findingName(code: string): string {
  return wordsFor(code)?.name ?? capitalise(code.replaceAll("-", " "));
}

/** "2 promises need an owner". */
export function findingWords({ code, count }: { code: string; count: number }): string {
  return wordsFor(code)?.counted(count) ?? findingName(code);
}
