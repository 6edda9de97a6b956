import type { EventData } from "../events/catalogue";
import { unique } from "../lists";
import type { MutableFacts } from "../state/facts";
import type { ActRow, AskedActRow, EffectRow } from "../state/rows";
import { spend } from "../state/sequences";
import { causeOf, type Evolvers } from "./evolver";
import { liveStatus } from "./incarnations";

const MARKS_KEPT = 20;
const CONFIRMED_KEPT = 10;

const UNSETTLED = {
  receipt: null,
  refs: [],
  confirmedAttempt: null,
  otherAttempts: [],
  receiptMarks: [],
  alertId: null,
};

export const actRowOf = (facts: MutableFacts, key: string): ActRow =>
  facts.get("act", key) ?? { key, seq: facts.head.seq, unconfirmed: [], confirmed: [], asked: false, denials: [] };

function approvalIn(facts: MutableFacts, reviewId: string | undefined): EffectRow["approval"] {
  const decision = reviewId && facts.need("review", reviewId).decision;
  return decision ? { reviewId, by: decision.by, at: decision.at } : null;
}

/** Writes an effect, and keeps its act in step with it. */
function putEffect(facts: MutableFacts, effect: EffectRow): void {
  const act = actRowOf(facts, effect.actKey);
  const keys = (status: "unconfirmed" | "confirmed"): string[] => [
    ...act[status].filter((key) => key !== effect.key),
    ...(effect.status === status ? [effect.key] : []),
  ];
  facts.put("effect", effect);
  facts.put("act", {
    key: effect.actKey,
    seq: act.seq,
    asked: act.asked,
    denials: act.denials,
    unconfirmed: keys("unconfirmed"),
    confirmed: keys("confirmed").slice(-CONFIRMED_KEPT),
  });
}

export function updateAskedAct(facts: MutableFacts, reviewId: string, fields: Partial<AskedActRow>): void {
  const { act } = facts.need("review", reviewId);
  facts.update("review", reviewId, { act: act && { ...act, ...fields } });
}

/** Lifts the quarantine of whoever was waiting for this effect alone. */
function releaseWaiting(facts: MutableFacts, { key, branch: branchId }: EffectRow): void {
  const branch = facts.need("branch", branchId);
  for (const replica of facts.needAll("incarnation", branch.replicas)) {
    if (!replica.awaiting.includes(key)) continue;
    const awaiting = replica.awaiting.filter((other) => other !== key);
    facts.update("incarnation", replica.id, { awaiting, status: liveStatus(branch, awaiting) });
  }
}

function withReceipt(effect: EffectRow, { receipt, refs, mark }: EventData<"effect.receipt-noted">): EffectRow {
  return {
    ...effect,
    receipt: effect.receipt ?? receipt,
    refs: unique([...effect.refs, ...refs]),
    receiptMarks: unique([...effect.receiptMarks, mark]).slice(-MARKS_KEPT),
  };
}

const RECORDED = {
  confirmed: "Recorded after it happened, without passing the gate.",
  unconfirmed: "Recorded without passing the gate. Its outcome is not known.",
  absent: "Recorded as asked for, but not carried out.",
};

export const effectEvolvers: Evolvers<
  | "effect.begun"
  | "effect.confirmed"
  | "effect.receipt-noted"
  | "effect.absent"
  | "effect.doubted"
  | "effect.corrected"
  | "effect.recorded"
> = {
  "effect.begun"(facts, event) {
    const { sequence, approvedIn, ...attempt } = event.data;
    const earlier = facts.get("effect", attempt.key);
    putEffect(facts, {
      seq: earlier?.seq ?? event.seq,
      status: "unconfirmed",
      ungated: false,
      occurredAt: event.occurredAt,
      branches: unique([...(earlier?.branches ?? []), attempt.branch]),
      cause: causeOf(event, `The gate let attempt ${attempt.attempt} proceed.`),
      approval: approvalIn(facts, approvedIn),
      owedTo: attempt.discharges && facts.need("commitment", attempt.discharges).creditor,
      ...attempt,
      ...UNSETTLED,
    });
    if (sequence !== null)
      facts.update("branch", attempt.branch, spend(facts.need("branch", attempt.branch), sequence));
  },

  "effect.confirmed"(facts, event) {
    const { key, attempt, evidence } = event.data;
    const effect = withReceipt(facts.need("effect", key), event.data);
    const cause = causeOf(event, evidence ? `Read back as happened: ${evidence}` : "Confirmed by its receipt.");
    putEffect(facts, { ...effect, status: "confirmed", confirmedAttempt: attempt, cause });
    if (effect.approval) updateAskedAct(facts, effect.approval.reviewId, { spent: true });
    releaseWaiting(facts, effect);
  },

  "effect.receipt-noted"(facts, { data }) {
    const effect = withReceipt(facts.need("effect", data.key), data);
    const otherAttempts = unique([...effect.otherAttempts, ...(data.ofOtherAttempt ? [data.attempt] : [])]);
    facts.put("effect", { ...effect, otherAttempts });
  },

  "effect.absent"(facts, event) {
    const effect = facts.need("effect", event.data.key);
    putEffect(facts, {
      ...effect,
      status: "absent",
      cause: causeOf(event, `Read back as absent: ${event.data.evidence}`),
    });
    releaseWaiting(facts, effect);
  },

  "effect.doubted"(facts, { data }) {
    facts.put("effect", { ...facts.need("effect", data.key), doubt: data.evidence });
  },

  "effect.corrected"(facts, event) {
    const cause = causeOf(event, `Corrected, as it did not happen: ${event.data.reason}`);
    putEffect(facts, { ...facts.need("effect", event.data.key), ...UNSETTLED, status: "absent", cause });
  },

  "effect.recorded"(facts, event) {
    const { heirs = [], ...data } = event.data;
    putEffect(facts, {
      ...UNSETTLED,
      ...data,
      seq: event.seq,
      attempt: 1,
      confirmedAttempt: data.status === "confirmed" ? 1 : null,
      ungated: true,
      occurredAt: event.occurredAt,
      amount: null,
      for: null,
      summary: null,
      leaseEndsAt: null,
      discharges: null,
      repeatOf: null,
      compensates: null,
      approval: null,
      owedTo: null,
      branches: [data.branch, ...heirs],
      cause: causeOf(event, RECORDED[data.status]),
    });
  },
};
