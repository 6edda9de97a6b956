import { clearWithAPerson } from "../acts/approvals";
import { breachOfLimits } from "../acts/limits";
import { reviewsRepeats, rulesFor } from "../acts/rules";
import { amountKey } from "../amounts";
import { SYSTEM } from "../caller";
import { continuationOf } from "../compile/copy";
import { newId } from "../context";
import { digest, keyOf } from "../digest";
import { actQuery, actElsewhere, refusalForActElsewhere } from "../fleet/acts";
import { requireUncontested } from "../fleet/clashes";
import { requireWithinCeiling } from "../fleet/governance";
import { showEffect } from "../manifest";
import { matchesPattern } from "../pattern";
import { Refusal } from "../refusal";
import type { CommandOf } from "../schema/commands";
import { allows } from "../scopes";
import { type Power, powerOf, branchesAbove } from "../state/authority";
import { groups } from "../state/kinds";
import { currentPolicy } from "../state/ledgers";
import { findEffect, quarantined } from "../state/lookup";
import { together, type Query } from "../state/missing";
import type { EffectRow, LineageRow } from "../state/rows";
import { isUnspent, SEQUENCE_WINDOW } from "../state/sequences";
import { commitmentOwed } from "./commitments";
import { byCaller, doneBy, type CommandDecision, type Subject } from "./handler";

type Begin = CommandOf<"effect.begin">;
type Act = Pick<Begin, "action" | "target" | "params" | "discharges" | "amount" | "for">;

const DEFAULT_LEASE_SECONDS = 60;

/** `actKey` is the same for the same act under any key. `meaning` is all that a key stands for. */
export function identifyAct(act: Act): { actKey: string; meaning: string } {
  const { action, target, params = null, discharges = null, amount = null, for: creditor = null } = act;
  // Left out when there is neither, so that keys in format 1 still stand for what they did.
  const payment = amount || creditor ? [amountKey(amount), creditor] : [];
  return { actKey: keyOf(action, target), meaning: digest([action, target, params, discharges, ...payment]) };
}

/** What the gate always reads, to load in one round trip. */
export function factsAtTheGate(
  { key, action, target }: Begin,
  incarnationId: string,
  { fleetId, policyVersion }: LineageRow,
): Query[] {
  const actKey = keyOf(action, target);
  return [
    { kind: "incarnation", key: incarnationId },
    { kind: "policy", key: String(policyVersion) },
    { kind: "effect", key },
    { kind: "act", key: actKey },
    ...(fleetId === null ? [] : [actQuery(fleetId, actKey)]),
  ];
}

export function keyReused(earlier: EffectRow): Refusal {
  const kind = earlier.ungated ? "an ungated" : "a gated";
  const detail = `key: '${earlier.key}' already stands for ${kind} ${earlier.action} on ${earlier.target}. Send the same fields again, or use a new key for a new act.`;
  return new Refusal("effect-key-reused", detail, { effect: showEffect(earlier) });
}

function unconfirmed(earlier: EffectRow): Refusal {
  const detail = `Nobody knows whether attempt ${earlier.attempt} of effect '${earlier.key}' happened. Do not act: find out, and send its receipt or a readback.`;
  return new Refusal("effect-unconfirmed", detail, { effect: showEffect(earlier) });
}

/**
 * Judges `effect.begin` for a live incarnation. The order of the checks is part of the contract.
 * `mayRepeat` is for an act that does no harm twice, such as a push, whatever the policy says.
 */
export function beginEffect(command: Begin, subject: Subject, { mayRepeat = false } = {}): CommandDecision {
  const { facts, incarnation, branch, context } = subject;
  const { key, action, target, sequence = null, discharges = null, repeatOf = null, compensates = null } = command;
  const { actKey, meaning } = identifyAct(command);
  const [earlier] = together(
    () => facts.get("effect", key),
    () => facts.get("act", actKey),
  );

  if (earlier && (earlier.ungated || earlier.meaning !== meaning)) throw keyReused(earlier);
  if (earlier?.status === "confirmed") return { events: [], decision: "done" };
  if (earlier?.status === "unconfirmed") throw unconfirmed(earlier);

  if (incarnation.status === "quarantined") throw quarantined(facts, incarnation);
  requireAuthority(subject, action);
  requireWithinCeiling(facts, action);
  const inOrder = sequence !== null && isUnspent(branch, sequence);
  if (branch.replicas.length > 1 && !inOrder) return suspend(subject);
  if (discharges) requireUnpaid(subject, discharges);
  const repeats = mayRepeat ? null : repeatToReview(subject, command, actKey);
  if (compensates) findEffect(facts, compensates, "compensates");

  const { amount = null, for: creditor = null, summary = null } = command;
  const incarnationId = incarnation.id;
  const asking = {
    key,
    action,
    target,
    actKey,
    meaning,
    amount,
    for: creditor,
    summary,
    discharges,
    incarnationId,
    repeats,
  };
  const breach = breachOfLimits(facts, asking, context.now);
  if (breach) throw breach;
  const { events, refusal, approvedIn } = clearWithAPerson(subject, asking);
  if (refusal) return { events, refusal };

  const leaseMs = (command.leaseSeconds ?? DEFAULT_LEASE_SECONDS) * 1000;
  // Node 20 takes 20 times as long over a literal that begins with a spread, so those on the gate's path do not.
  const begun = {
    key,
    action,
    target,
    actKey,
    meaning,
    sequence,
    discharges,
    repeatOf,
    compensates,
    amount,
    for: creditor,
    summary,
    approvedIn,
    attempt: (earlier?.attempt ?? 0) + 1,
    leaseEndsAt: new Date(Date.parse(context.now) + leaseMs).toISOString(),
    ...doneBy(subject),
  };
  return { events: [...events, byCaller(subject, "effect.begun", begun)], decision: "proceed" };
}

export function requireAuthority({ facts, branch, context }: Subject, action: string): void {
  requirePower(powerOf(facts, branch, context.now), action);
}

export function requirePower({ status, scopes }: Power, action: string): void {
  if (status !== "active") {
    const cure =
      status === "suspended" ? "A reviewer must approve its delegator's fork." : "Ask an admin to grant authority.";
    throw new Refusal(
      "authority-inactive",
      `${status === "none" ? "This branch has no grant" : `This branch's grant is ${status}`}. ${cure}`,
    );
  }
  if (allows(scopes, action)) return;
  throw new Refusal(
    "scope-missing",
    `action: '${action}' is outside this branch's scopes (${scopes.join(", ") || "none"}). Ask an admin for a wider grant.`,
  );
}

function requireUnpaid(subject: Subject, commitment: string): void {
  const { facts, branch } = subject;
  // A runtime hands a promised act to a subagent without handing it the promise.
  const delegators = facts.lineage.fleetId === null ? [] : [...branchesAbove(facts, branch).keys()];
  const [owed, [underWay]] = together(
    () => commitmentOwed(subject, commitment, "discharges", delegators),
    () => facts.rowsIn(groups.discharging(commitment)),
  );
  requireUncontested(owed);
  if (underWay) throw unconfirmed(underWay);
}

/**
 * A restored, compacted or forked model often makes up a new key for the same act. That is refused, unless the policy
 * has a person asked: then this answers with a digest that stands for the earlier act.
 */
function repeatToReview({ facts, context }: Subject, command: Begin, actKey: string): string | null {
  const { action, repeatOf, amount = null } = command;
  const isReviewed = (): boolean => reviewsRepeats(rulesFor(currentPolicy(facts).policy, { action, amount }));
  const act = facts.get("act", actKey);
  if (act?.unconfirmed[0]) throw unconfirmed(facts.need("effect", act.unconfirmed[0]));
  const isRepeatable = (): boolean =>
    currentPolicy(facts).policy.repeatable?.some((pattern) => matchesPattern(pattern, action)) ?? false;
  const other = actElsewhere(facts, actKey);
  if (other && (other.row.status === "unconfirmed" || !isRepeatable())) {
    if (other.row.status === "confirmed" && isReviewed())
      return keyOf(other.lineage.id, other.row.key, other.row.attempt);
    throw refusalForActElsewhere(command, other, context.caller);
  }

  const latest = act?.confirmed.at(-1);
  if (!latest || isRepeatable()) return null;
  const earlier = facts.need("effect", latest);
  if (isReviewed()) return keyOf(facts.lineageId, latest, earlier.attempt);
  if (latest === repeatOf) return null;
  const detail = `${action} on ${earlier.target} has already happened, as effect '${earlier.key}'. If it is meant to happen again, name that key in 'repeatOf'.`;
  throw new Refusal("possible-repeat", detail, { effect: showEffect(earlier) });
}

/** Replicas without a common order are several authors. They stop until a reviewer has approved them as a fork. */
function suspend(subject: Subject): CommandDecision {
  const { facts, incarnation, branch, context } = subject;
  const reviewId = newId(context, "review");
  const children = facts
    .needAll("incarnation", branch.replicas)
    .map((replica) => continuationOf(replica, newId(context, "child", replica.id)));
  const request = { type: "fork" as const, parent: incarnation.id, children };
  const expected =
    branch.lastSequence === null
      ? "a sequence"
      : `a sequence that is unused, and at most ${SEQUENCE_WINDOW} below the highest (${branch.lastSequence})`;
  const detail = `sequence: this branch has several replicas, so every effect needs ${expected}. They are now suspended, until a reviewer approves their fork in review ${reviewId}.`;
  return {
    events: [
      byCaller(subject, "authority.suspended", { ...doneBy(subject), reviewId }),
      {
        type: "review.opened",
        actor: SYSTEM,
        data: { id: reviewId, kind: "fork", origin: "suspension", branches: [branch.id], request },
      },
    ],
    refusal: new Refusal("independent-authors", detail, { reviewId }),
  };
}
