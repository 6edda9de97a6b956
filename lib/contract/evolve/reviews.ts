import type { Facts } from "../state/facts";
import type { Evolvers } from "./evolver";

/** Marks the present event as part of a review's approval. */
export function noteOutcome(facts: Facts, reviewId: string | undefined): void {
  if (reviewId) facts.update("review", reviewId, { outcomeSeq: facts.head.seq });
}

export const reviewEvolvers: Evolvers<"review.opened" | "alert.updated" | "review.closed"> = {
  "review.opened"(facts, { seq, occurredAt, actor, data }) {
    facts.add("review", {
      id: data.id,
      seq,
      kind: data.kind,
      origin: data.origin,
      status: "open",
      requestedBy: actor,
      openedAt: occurredAt,
      branches: data.branches ?? [],
      request: data.request ?? null,
      reclassifiedFrom: data.reclassifiedFrom ?? null,
      suggestions: data.suggestions ?? {},
      fingerprint: data.fingerprint ?? null,
      requesterKeyId: data.requesterKeyId ?? null,
      alert: data.alert ?? null,
      commitments: data.commitments ?? [],
      effects: data.effects ?? [],
      decision: null,
      outcomeSeq: null,
    });
    if (data.origin !== "suspension" || data.request?.type !== "fork") return;
    for (const { id } of data.request.children) if (id) facts.add("claim", { id, seq, reservedFor: data.id });
  },

  "alert.updated"(facts, { data: { id, alert } }) {
    facts.update("review", id, { alert });
  },

  "review.closed"(facts, { seq, occurredAt, actor, data: { id, status, reason, request } }) {
    const decision = { by: actor, at: occurredAt, reason, seq };
    facts.update("review", id, { status, decision, ...(request && { request }) });
  },
};
