import type { RefusalCode } from "./refusal";

const NAMES: Partial<Record<RefusalCode, string>> = {
  "limit-exceeded": "Over a limit",
  "amount-required": "Amount or creditor missing",
  "approval-denied": "Rejected by a person",
  "possible-repeat": "Already done",
  "effect-unconfirmed": "An earlier try is in doubt",
  "effect-key-reused": "Asked again with other details",
  "scope-missing": "Not permitted",
  "authority-inactive": "No authority",
  "incarnation-inactive": "The session had ended",
  "incarnation-quarantined": "The session was quarantined",
  "commitment-contested": "Its promise is contested",
  "commitment-settled": "Its promise had ended",
  "not-debtor": "Another agent’s promise",
  "not-found": "Its promise or earlier act is unknown",
};

export const GATE_REFUSALS = Object.keys(NAMES);

/** Why the gate stopped an act, in a person's words. */
export const refusalName = (code: string): string => (Object.hasOwn(NAMES, code) && NAMES[code as RefusalCode]) || code;
