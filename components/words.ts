import { LIMITS } from "@/lib/contract/limits";
import { counted } from "@/lib/contract/words";

const conjunction = new Intl.ListFormat("en-GB");

/** "a, b and c"; past `most`, "a, b and 7 others". */
export function listOf(names: string[], most = 4): string {
  if (names.length <= most) return conjunction.format(names);
  return conjunction.format([...names.slice(0, most - 1), counted(names.length - most + 1, "other")]);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** What the screens call the statuses of a promise. */
export const PROMISE_STATUS = { active: "Owed", discharged: "Kept", violated: "Broken", released: "Released" } as const;

export const BY_WHOM = {
  active: "Owed by",
  discharged: "Kept by",
  violated: "Broken by",
  released: "Released by",
} as const;

/** A commitment's subject, unless it only repeats the terms, as a todo's does. */
export function subjectOf({ subject, terms }: { subject: string | null; terms: string }): string | null {
  return subject === terms ? null : subject;
}

export const withScope = (proposition: string, scope = "*"): string =>
  scope === "*" ? proposition : `${proposition} (${scope})`;

export const totalInWords = (total: number): string =>
  `${total.toLocaleString("en-GB")}${total >= LIMITS.countedItems ? " or more" : ""}`;
