/** Every way in which Stemma says no: its HTTP status and what it means. The API reference is generated from this. */
export const REFUSALS = {
  "invalid-request": [400, "The request is malformed, or a field is unknown, missing or wrong."],
  unauthenticated: [401, "There is no sign-in, or the token is unknown, expired or revoked."],
  forbidden: [403, "The caller's role may not do this."],
  "not-debtor": [403, "The branch does not owe this commitment."],
  "scope-missing": [403, "No scope of the grant, or none of the fleet's ceiling, covers the action."],
  "authority-inactive": [403, "There is no grant, or it is suspended, expired or revoked."],
  "limit-exceeded": [403, "The amount is over a cap, or would take a total over its limit. No approval lifts it."],
  "approval-denied": [403, "A person has rejected this action, target and amount."],
  "not-found": [404, "Nothing has that id."],
  "method-not-allowed": [405, "The route does not take this method."],
  "duplicate-id": [409, "The id is taken."],
  "incarnation-inactive": [409, "The incarnation is passive, superseded or retired."],
  "incarnation-quarantined": [409, "The incarnation waits for a readback, or its branch for a reviewer."],
  "independent-authors": [409, "Replicas acted without a common order. The branch is now suspended."],
  "commitment-settled": [409, "The commitment has already ended."],
  "commitment-contested": [409, "The commitment clashes with an earlier one in the fleet, and waits for a reviewer."],
  "commitment-orphaned": [409, "Retiring would shed a commitment or leave it without a live debtor."],
  "effect-key-reused": [409, "The key already stands for another act."],
  "effect-unconfirmed": [409, "An earlier attempt has neither a receipt nor a readback."],
  "effect-confirmed": [409, "The effect is confirmed, so it cannot be read back as absent."],
  "effect-in-flight": [409, "The attempt's lease has not ended, so the call may still be under way."],
  "possible-repeat": [409, "The same action on the same target has already happened."],
  "approval-required": [409, "The act waits for a person, in the review that `reviewId` names."],
  "stale-attempt": [409, "The attempt named is not the open one."],
  "fleet-governed": [409, "The lineage is in a fleet, which has its policy and identity, and which it never leaves."],
  "transcript-bound": [409, "The incarnation already has another transcript id."],
  "stale-basis": [409, "The facts have changed since the reviewer saw the plan."],
  "review-closed": [409, "The review has already been decided, or is obsolete."],
  "too-large": [413, "The body or file is over the limit."],
  "scope-exceeded": [422, "The scopes asked for are wider than those they derive from."],
  "amount-required": [422, "The policy limits this action, and the act lacks its amount, unit or creditor."],
  "identity-altered": [422, "The handoff carries an identity text other than the lineage's."],
  "checkpoint-not-ancestor": [422, "The checkpoint is not the parent, an ancestor, or a backup of one."],
  "rule-not-authorised": [422, "Only policy may use this preference rule."],
  "still-blocked": [422, "The approval leaves findings unsettled."],
  "idempotency-key-reused": [422, "The idempotency key was used with another path or body."],
  "rate-limited": [429, "Too many requests or sign-in attempts."],
  internal: [500, "A fault in Stemma. The server's log has the details."],
  unavailable: [503, "The database cannot be reached or is full."],
} as const satisfies Record<string, readonly [number, string]>;

export type RefusalCode = keyof typeof REFUSALS;

/** A request that is wrong as it stands. The message names the cause and what to do next. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: RefusalCode,
    message: string,
    /** Extra members of the problem document, such as the earlier `effect` or the new `plan`. */
    readonly extensions: Record<string, unknown> = {},
  ) {
    super(message);
  }

  get status(): number {
    return REFUSALS[this.code][0];
  }
}

/** Goes by name, because the server and the pages are bundled apart and each has its own class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}
