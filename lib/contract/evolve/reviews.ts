import { keyOf } from "../digest";
import type { EventData } from "../events/catalogue";
import { first } from "../lists";
import type { Facts, MutableFacts } from "../state/facts";
import { currentPolicy } from "../state/ledgers";
import { each } from "../state/missing";
import type { ReviewRow } from "../state/rows";
import { hoursAfter } from "../times";
import { actRowOf, updateAskedAct } from "./effects";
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

/** What reviews must share for one answer to suit them all. A fork or merge of an earlier release has none. */
function shapeOf({ shape, alert, clash, act }: EventData<"review.opened">): unknown {
  if (act) return [act.action, act.grounds, act.amount?.unit];
  return shape ?? alert?.code ?? (clash && "clash");
}

function dueTime(facts: Facts, openedAt: string): string | null {
  const { reviewWithin } = currentPolicy(facts).policy;
  return reviewWithin ? hoursAfter(openedAt, reviewWithin.hours) : null;
}

function changeDenials(facts: MutableFacts, reviewId: string, change: (denials: string[]) => string[]): void {
  const { act } = facts.need("review", reviewId);
  if (act) facts.update("act", act.actKey, { denials: change(facts.need("act", act.actKey).denials) });
}

export const reviewEvolvers: Evolvers<
  "review.opened" | "alert.updated" | "review.assigned" | "review.commented" | "review.closed" | "denial.lifted"
> = {
  "review.opened"(facts, { seq, occurredAt, actor, data }) {
    const shape = shapeOf(data);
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
      act: data.act ? { ...data.act, spent: false, lifted: null } : null,
      rule: data.rule ?? null,
      group: shape ? keyOf(facts.lineage.fleetId, data.kind, shape) : null,
      assignee: null,
      dueAt: dueTime(facts, occurredAt),
      comments: [],
      commitments: data.commitments ?? [],
      effects: data.effects ?? [],
      decision: null,
      outcomeSeq: null,
    });
    if (data.act) facts.put("act", { ...actRowOf(facts, data.act.actKey), asked: true });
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

  "review.assigned"(facts, { data: { id, to } }) {
    facts.update("review", id, { assignee: to });
  },

  "review.commented"(facts, { seq, data: { id } }) {
    facts.update("review", id, { comments: [...facts.need("review", id).comments, seq] });
  },

  "denial.lifted"(facts, { occurredAt, actor, data: { id, reason } }) {
    updateAskedAct(facts, id, { lifted: { by: actor, at: occurredAt, reason } });
    changeDenials(facts, id, (denials) => denials.filter((other) => other !== id));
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
    if (status === "rejected") changeDenials(facts, id, (denials) => [...denials, id]);
  },
};
