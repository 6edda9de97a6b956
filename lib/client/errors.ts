import type { RefusalCode } from "../contract/refusal";
import type { Effect } from "../contract/schema/manifest";
import type { Plan } from "../contract/schema/plan";

/** The server's refusals, and what the client finds out by itself. */
export type ErrorCode =
  | RefusalCode
  /** No answer came, in any try. A write may or may not have been recorded. */
  | "unreachable"
  /** Something answered, but not as Stemma does. */
  | "not-stemma"
  | "review-rejected"
  | "review-obsolete"
  /** The act happened, but Stemma could not be told. `details.receipt` has its receipt. */
  | "receipt-unrecorded"
  /** Each permit came after its lease had ended, so nothing was done. */
  | "lease-ended"
  /** Another attempt is allowed, but needs a new sequence number. */
  | "sequence-spent";

export type ErrorDetails = {
  /** The earlier effect that stands in the way. Of one `elsewhere` in the fleet, an agent learns only a few fields. */
  effect?: Effect & { elsewhere?: true; lineageId?: string };
  reviewId?: string;
  /** The plan as it is now, when an approval is stale or still blocked. */
  plan?: Plan;
  receipt?: unknown;
  errors?: { field: string; message: string }[];
  [member: string]: unknown;
};

/** Its message names the cause and what to do next. Programs go by `code`. */
export class StemmaError extends Error {
  override readonly name = "StemmaError";
  /** The HTTP status, if the server answered. */
  readonly status: number | undefined;
  readonly details: ErrorDetails;

  constructor(
    readonly code: ErrorCode,
    message: string,
    { status, details = {}, ...options }: { status?: number; details?: ErrorDetails; cause?: unknown } = {},
  ) {
    super(message, options);
    this.status = status;
    this.details = details;
  }
}

/** Whether this is a `StemmaError` and, if any codes are given, has one of them. */
export function isStemmaError(error: unknown, ...codes: ErrorCode[]): error is StemmaError {
  return error instanceof StemmaError && (codes.length === 0 || codes.includes(error.code));
}

/**
 * Throw this from an `act` that is certain that nothing happened and nothing will, as when a card is declined. It
 * frees the key at once. Any other error leaves the outcome unknown.
 */
export class NotPerformed extends Error {
  override readonly name = "NotPerformed";
}

/** Stemma cannot answer just now, and may later. */
export const isOutage = (error: unknown): error is StemmaError =>
  isStemmaError(error, "unreachable", "unavailable", "rate-limited");
