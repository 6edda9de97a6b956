import { first } from "../lists";
import type { MutableFacts } from "../state/facts";
import { each } from "../state/missing";
import type { ReviewRow } from "../state/rows";
import type { Evolvers } from "./evolver";

/** Marks the present event as part of a review's approval. */
export function noteOutcome(facts: MutableFacts, reviewId: string | undefined): void {
  if (reviewId) facts.update("review", reviewId, { outcomeSeq: facts.head.seq });
}

/** Promises that a reviewer has weighed against each other do not clash again at a merge. */
function endContest(facts: MutableFacts, { id, commitments, status }: ReviewRow): void {
  each(facts.needAll("commitment", commitments), (row) => {
    const contestedIn = row.contestedIn.filter((other) => other !== id);
    const reconciledAt = status === "approved" ? [...row.reconciledAt, facts.head.seq] : row.reconciledAt;
    facts.update("commitment", row.id, { contestedIn, reconciledAt });
  });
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
      reason: data.reason ?? null,
      openedAt: occurredAt,
      branches: data.branches ?? [],
      request: data.request ?? null,
      reclassifiedFrom: data.reclassifiedFrom ?? null,
      suggestions: data.suggestions ?? {},
      fingerprint: data.fingerprint ?? null,
      requesterKeyId: data.requesterKeyId ?? null,
      requesterPersonId: data.requesterPersonId ?? null,
      alert: data.alert ?? null,
      clash: data.clash ?? null,
      commitments: data.commitments ?? [],
      effects: data.effects ?? [],
      decision: null,
      outcomeSeq: null,
    });
    if (data.alert) each(data.effects ?? [], (key) => facts.update("effect", key, { alertId: data.id }));
    if (data.clash) {
      const { id, contestedIn } = facts.need("commitment", first(data.commitments ?? []));
      facts.update("commitment", id, { contestedIn: [...contestedIn, data.id] });
    }
    if (data.origin !== "suspension" || data.request?.type !== "fork") return;
    for (const { id } of data.request.children) if (id) facts.add("claim", { id, seq, reservedFor: data.id });
  },

  "alert.updated"(facts, { data: { id, alert } }) {
    facts.update("review", id, { alert });
  },

  "review.closed"(facts, { seq, occurredAt, actor, data: { id, status, reason, request, outcome } }) {
    const decision = { by: actor, at: occurredAt, reason, seq };
    const { clash } = facts.need("review", id);
    facts.update("review", id, {
      status,
      decision,
      ...(request && { request }),
      clash: clash && { ...clash, outcome },
    });
    if (clash) endContest(facts, facts.need("review", id));
  },
};
