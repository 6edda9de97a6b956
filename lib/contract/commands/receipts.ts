import { keyOf, sameJson } from "../digest";
import type { Decided } from "../events/catalogue";
import { closeLeaseAlert } from "../fleet/acts";
import { showEffect } from "../manifest";
import { Refusal } from "../refusal";
import { openAlert } from "../reviews/alerts";
import type { CommandOf } from "../schema/commands";
import type { Json } from "../schema/primitives";
import { isLiveBranch } from "../state/kinds";
import { heirsOf } from "../state/ledgers";
import { findEffect, requireLive } from "../state/lookup";
import type { EffectRow } from "../state/rows";
import { identifyAct, keyReused } from "./gate";
import { byCaller, doneBy, type Handlers, type Subject } from "./handler";

type Report = { attempt?: number; receipt?: Json; refs?: string[]; evidence?: string };

const DOUBTS = {
  "late-receipt": "A receipt came for an attempt that had been read back as absent. The act may have happened twice.",
  "second-receipt": "A second, different receipt came for one act. It may have happened twice.",
  "paid-after-ending": "An effect discharged a commitment that had already been released or given up.",
};

function alert({ context, incarnation }: Subject, code: keyof typeof DOUBTS, { key }: EffectRow): Decided {
  return openAlert(context, { code, message: DOUBTS[code], incarnationId: incarnation.id, refs: [key] });
}

function staleAttempt(effect: EffectRow, attempt: number | undefined): Refusal {
  const detail = `attempt: ${attempt} is not the open attempt of effect '${effect.key}'. Its latest is ${effect.attempt}, which is ${effect.status}.`;
  return new Refusal("stale-attempt", detail, { effect: showEffect(effect) });
}

/** A receipt is never turned away. One that contradicts the ledger is kept, and a reviewer is told. */
function happened(subject: Subject, effect: EffectRow, report: Report): Decided[] {
  const { attempt = effect.attempt, receipt = null, refs = [], evidence = null } = report;
  if (attempt > effect.attempt) throw staleAttempt(effect, attempt);
  const mark = keyOf(attempt, receipt);
  const data = { key: effect.key, attempt, receipt, refs, mark, incarnationId: subject.incarnation.id };
  const wasAbsent = (attempt < effect.attempt || effect.status === "absent") && attempt !== effect.confirmedAttempt;

  if (effect.status === "confirmed") {
    const differs = receipt !== null && effect.receipt !== null && !sameJson(receipt, effect.receipt);
    const doubt = effect.receiptMarks.includes(mark)
      ? null
      : wasAbsent
        ? "late-receipt"
        : differs
          ? "second-receipt"
          : null;
    const adds = (receipt !== null && effect.receipt === null) || refs.some((ref) => !effect.refs.includes(ref));
    if (!doubt && !adds) return [];
    const noted = doubt && attempt !== effect.confirmedAttempt ? { ...data, ofOtherAttempt: true as const } : data;
    return [byCaller(subject, "effect.receipt-noted", noted), ...(doubt ? [alert(subject, doubt, effect)] : [])];
  }

  const events = [byCaller(subject, "effect.confirmed", { ...data, evidence })];
  const commitment = effect.discharges ? subject.facts.need("commitment", effect.discharges) : null;
  if (commitment?.status === "active") {
    const paid = {
      because: `Kept by the act '${effect.key}'.`,
      effectKey: effect.key,
      incarnationId: effect.incarnationId,
    };
    events.push(byCaller(subject, "commitment.settled", { id: commitment.id, status: "discharged", ...paid }));
  }
  if (wasAbsent) events.push(alert(subject, "late-receipt", effect));
  else if (commitment?.status === "released" || commitment?.status === "violated")
    events.push(alert(subject, "paid-after-ending", effect));
  return [...events, ...closeLeaseAlert(subject.facts, effect)];
}

/** `absent` lets the act be tried again, so only those who can know may say it. */
function absent(subject: Subject, effect: EffectRow, { attempt, evidence }: CommandOf<"effect.readback">): Decided {
  const { facts, incarnation, branch, context } = subject;
  const byAgent = context.caller.role === "agent";
  const extensions = { effect: showEffect(effect) };
  if (byAgent) requireLive(facts, incarnation);
  if (effect.status === "confirmed") {
    throw new Refusal(
      "effect-confirmed",
      `Effect '${effect.key}' is confirmed. To reverse it, begin another that 'compensates' it.`,
      extensions,
    );
  }
  if (effect.status === "absent" || attempt !== effect.attempt) throw staleAttempt(effect, attempt);
  if (byAgent && branch.id !== effect.branch) {
    throw new Refusal(
      "forbidden",
      `Another branch began effect '${effect.key}'. Only that branch or an operator may read it back as absent.`,
    );
  }
  if (
    byAgent &&
    incarnation.id !== effect.incarnationId &&
    effect.leaseEndsAt !== null &&
    context.now < effect.leaseEndsAt
  ) {
    const detail = `The call for effect '${effect.key}' may still be under way. Read it back again after ${effect.leaseEndsAt}, or ask an operator.`;
    throw new Refusal("effect-in-flight", detail, extensions);
  }
  return byCaller(subject, "effect.absent", { key: effect.key, attempt, evidence, incarnationId: incarnation.id });
}

export const receiptHandlers: Handlers<"effect.confirm" | "effect.readback" | "effect.doubt" | "effect.record"> = {
  "effect.confirm": (command, subject) => ({
    events: happened(subject, findEffect(subject.facts, command.key, "key"), command),
  }),

  "effect.readback"(command, subject) {
    const effect = findEffect(subject.facts, command.key, "key");
    return {
      events:
        command.outcome === "happened"
          ? happened(subject, effect, command)
          : [absent(subject, effect, command), ...closeLeaseAlert(subject.facts, effect)],
    };
  },

  "effect.doubt"({ key, attempt, evidence }, subject) {
    const { facts, branch, incarnation, context } = subject;
    const effect = findEffect(facts, key, "key");
    if (context.caller.role === "agent" && branch.id !== effect.branch)
      throw new Refusal("forbidden", `Another branch began effect '${key}', and only that one saw how it ended.`);
    if (effect.status !== "unconfirmed" || attempt !== effect.attempt) throw staleAttempt(effect, attempt);
    if (evidence === effect.doubt) return { events: [] };
    return { events: [byCaller(subject, "effect.doubted", { key, attempt, evidence, incarnationId: incarnation.id })] };
  },

  "effect.record"({ key, action, target, receipt = null, refs = [], occurredAt }, subject) {
    const act = { key, action, target, ...identifyAct({ action, target }) };
    const { facts, branch } = subject;
    const earlier = facts.get("effect", key);
    if (earlier && (!earlier.ungated || earlier.meaning !== act.meaning)) throw keyReused(earlier);
    if (earlier) return { events: happened(subject, earlier, { receipt, refs }) };
    const recorded = byCaller(subject, "effect.recorded", {
      ...doneBy(subject),
      ...act,
      status: "confirmed",
      receipt,
      refs,
      ...(!isLiveBranch(branch) && { heirs: heirsOf(facts, branch).map(({ id }) => id) }),
    });
    return { events: [{ ...recorded, occurredAt }] };
  },
};
