import { requireRole } from "../caller";
import { serviceDebt } from "../compile/fork";
import { debtOf } from "../compile/succession";
import type { Decided } from "../events/catalogue";
import { unique } from "../lists";
import { Refusal } from "../refusal";
import type { CommandOf } from "../schema/commands";
import { groups } from "../state/kinds";
import { heirsOf } from "../state/ledgers";
import { findEffect } from "../state/lookup";
import { each } from "../state/missing";
import type { CommitmentRow } from "../state/rows";
import { type Subject, byCaller, type CommandDecision } from "./handler";

/** The promise goes back to whoever stands where its debtors stood, or else to the service. */
function oweAgain(subject: Subject, commitment: CommitmentRow, because: string): Decided {
  const { facts, incarnation } = subject;
  const debtors = commitment.holding === "service" ? [] : facts.needAll("branch", commitment.debtors);
  const heirs = unique(
    each(debtors, (branch) => heirsOf(facts, branch))
      .flat()
      .map(({ id }) => id),
  );
  if (heirs.length > 0) return byCaller(subject, "commitment.reopened", debtOf(commitment, heirs, because));
  if (facts.keysIn(groups.liveBranches).length > 0)
    return byCaller(subject, "commitment.reopened", serviceDebt(facts, { commitment, because }));
  const broken = { status: "violated", because: `${because} No branch is left to owe it.` } as const;
  return byCaller(subject, "commitment.settled", { id: commitment.id, incarnationId: incarnation.id, ...broken });
}

/** Takes back a confirmation that was wrong, as when a tool's error was handed in as its receipt. */
export function correctEffect({ key, reason }: CommandOf<"effect.correct">, subject: Subject): CommandDecision {
  const { facts, context } = subject;
  requireRole(context.caller, "admin", "correct a confirmed effect");
  const effect = findEffect(facts, key, "key");
  if (effect.status !== "confirmed") {
    const cure = effect.status === "absent" ? "There is nothing to correct." : "Send a readback.";
    throw new Refusal("invalid-request", `key: effect '${key}' is ${effect.status}, not confirmed. ${cure}`);
  }
  const corrected = byCaller(subject, "effect.corrected", { key, reason });
  const commitment = effect.discharges ? facts.need("commitment", effect.discharges) : null;
  // A confirmation discharges its promise in the very next event. One that ended at any other has another cause.
  if (commitment?.status !== "discharged" || commitment.cause.seq !== effect.cause.seq + 1)
    return { events: [corrected] };
  return { events: [corrected, oweAgain(subject, commitment, `Effect '${key}' did not happen after all: ${reason}`)] };
}
