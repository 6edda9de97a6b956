import type { Manifest } from "../contract/schema/manifest";
import type { OperationRequest } from "../contract/schema/operations";
import type { OperationAnswer } from "../contract/schema/plan";
import type { Review } from "../contract/schema/reviews";
import { type Connection, once } from "./connection";
import type { EffectOptions } from "./effect-types";
import { isOutage, StemmaError } from "./errors";
import type { CallOptions, OperationOptions, RequestOptions } from "./options";
import { backoff, sleep } from "./sleep";

/** The page on which a person decides it. */
export function reviewUrl(serverUrl: string, reviewId: string): string {
  return `${serverUrl}/reviews/${encodeURIComponent(reviewId)}`;
}

export function requestOperation(
  connection: Connection,
  body: OperationRequest,
  { reason, ...options }: RequestOptions,
): Promise<OperationAnswer> {
  return connection.call("POST /operations", { ...once(options), body, query: { reason } });
}

/** A review can take days, so once the server has answered, the wait outlasts its restarts. */
export async function waitForReview(connection: Connection, id: string, { signal }: CallOptions): Promise<Review> {
  for (let round = 0; ; round++) {
    try {
      const review = await connection.call("GET /reviews/{id}", { params: { id }, signal });
      if (review.status !== "open") return review;
    } catch (error) {
      if (round === 0 || !isOutage(error)) throw error;
    }
    await sleep(backoff(round, 100, 3000), signal);
  }
}

/** Returns once a person has decided. The gate then says what they decided. */
export async function waitForApproval(
  connection: Connection,
  reviewId: string,
  { onReview, signal }: EffectOptions<unknown>,
): Promise<void> {
  await onReview?.({ id: reviewId, url: reviewUrl(connection.url, reviewId) });
  const { status, decision } = await waitForReview(connection, reviewId, { signal });
  if (status === "obsolete")
    throw new StemmaError("review-obsolete", `The request for approval is obsolete: ${decision?.reason}`, {
      details: { reviewId },
    });
}

/** The children of an operation, once it has been committed or approved. */
export async function carryOut(
  connection: Connection,
  request: OperationRequest,
  { onReview, ...options }: OperationOptions,
): Promise<Manifest[]> {
  const { reviewId, plan } = await requestOperation(connection, request, options);
  if (reviewId === null) return plan.children;

  await onReview?.({ id: reviewId, url: reviewUrl(connection.url, reviewId), plan });
  const review = await waitForReview(connection, reviewId, options);
  if (review.status === "approved" && review.plan) return review.plan.children;
  const [code, fate] =
    review.status === "rejected"
      ? (["review-rejected", "was rejected"] as const)
      : (["review-obsolete", "is obsolete"] as const);
  throw new StemmaError(code, `The ${plan.operation} ${fate}: ${review.decision?.reason}`, { details: { reviewId } });
}
