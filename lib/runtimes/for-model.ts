import { type ErrorCode, type ErrorDetails, isStemmaError, StemmaError } from "../client/errors";
import { REFUSAL_PREFIX } from "./traces";

const ASK_A_PERSON = "Do not try another way. Say that a person has to do this.";
const TRY_LATER = "Nothing was done. Say that it cannot be done just now.";

const ADVICE: Partial<Record<ErrorCode, string>> = {
  "scope-missing": ASK_A_PERSON,
  "authority-inactive": ASK_A_PERSON,
  "limit-exceeded": "Do not split it into smaller amounts. Say that a person has to do this.",
  "approval-denied": "Do not try another way. Say that it was not approved.",
  "approval-required": "Do not act yet. Say that it waits for a person's approval.",
  "amount-required": "Call again with that, if you can. Otherwise say that a person has to do this.",
  "not-debtor": "Leave that promise to whoever owes it.",
  "commitment-settled": "Do nothing more about that promise.",
  "commitment-contested": "Do not act on that promise. Say that a person is checking it.",
  "not-found": "If that is spelt rightly, say that a person has to do this.",
  "duplicate-id": "Use another id, unless this is already on record.",
  "invalid-request": "Correct the input, and call again.",
  unreachable: TRY_LATER,
  unavailable: TRY_LATER,
  "rate-limited": TRY_LATER,
};

type Earlier = NonNullable<ErrorDetails["effect"]>;

const named = ({ action, target, elsewhere }: Earlier): string =>
  `${action} on ${target}${elsewhere ? ", in another conversation," : ""}`;

/** The server's words for these tell a program to change keys or hand in receipts, and a model can do neither. */
const ABOUT_AN_EARLIER_ACT: Partial<Record<ErrorCode, (earlier: Earlier) => string>> = {
  "possible-repeat": (earlier) =>
    `${named(earlier)} already happened at ${earlier.occurredAt}. Do not do it again. Say that it has been done.`,
  "effect-unconfirmed": (earlier) =>
    `${named(earlier)} was tried, and nobody knows yet whether it happened. Do not try again. Say that it is being checked.`,
  "effect-key-reused": (earlier) =>
    `${named(earlier)} was already asked for, with other details. Do not do it again. Say that a person has to change it.`,
  "receipt-unrecorded": (earlier) => `${named(earlier)} happened, but is not on record yet. Do not do it another way.`,
};

/** What an agent's credential would have been told. An adapter holds an operator's token, which is told more. */
function cut(details: ErrorDetails): ErrorDetails {
  if (!details.effect?.elsewhere) return details;
  const { action, target, status, occurredAt } = details.effect;
  return { effect: { action, target, status, occurredAt, elsewhere: true } as Earlier };
}

/** A Stemma error as a tool's error: its code, its cause, and what to do instead. Any other error stays as it is. */
export function forModel(error: unknown, note?: string): unknown {
  if (!isStemmaError(error)) return error;
  const { code, status, message } = error;
  const details = cut(error.details);
  const explanation =
    (details.effect && ABOUT_AN_EARLIER_ACT[code]?.(details.effect)) ?? `${message} ${ADVICE[code] ?? ASK_A_PERSON}`;
  const words = [`${REFUSAL_PREFIX}${code}.`, explanation, note].filter(Boolean).join(" ");
  return new StemmaError(code, words, { status, details, cause: error.cause });
}
