import { requireRole } from "../caller";
import { debtOf } from "../compile/succession";
import { keyOf, sameJson } from "../digest";
import { contestNewPromise, requireUncontested } from "../fleet/clashes";
import { Refusal } from "../refusal";
import { preferenceKey } from "../state/kinds";
import { isDebtor } from "../state/ledgers";
import { findCommitment, requireActive } from "../state/lookup";
import type { CommitmentRow } from "../state/rows";
import { listed, quoted } from "../words";
import { byCaller, doneBy, type CommandDecision, type Handlers, type Subject } from "./handler";

function activeCommitment({ facts }: Subject, id: string, field = "id"): CommitmentRow {
  const commitment = findCommitment(facts, id, field);
  requireActive(commitment);
  return commitment;
}

/** With `through`, one that any of those branches owes will do. */
export function commitmentOwed(subject: Subject, id: string, field?: string, through: string[] = []): CommitmentRow {
  const commitment = activeCommitment(subject, id, field);
  if ([subject.branch.id, ...through].some((branch) => isDebtor(commitment, branch))) return commitment;
  const detail = `Commitment '${id}' is owed by ${listed(commitment.debtors.map(quoted))}, not by this branch. Leave it to them, or have a reviewer reassign it.`;
  throw new Refusal("not-debtor", detail);
}

function settle(
  subject: Subject,
  { id }: CommitmentRow,
  status: "discharged" | "violated" | "released",
  because: string,
): CommandDecision {
  return {
    events: [byCaller(subject, "commitment.settled", { id, status, because, incarnationId: subject.incarnation.id })],
  };
}

export const commitmentHandlers: Handlers<
  | "commitment.create"
  | "commitment.discharge"
  | "commitment.violate"
  | "commitment.release"
  | "commitment.assign"
  | "preference.assert"
> = {
  "commitment.create"({ id, creditor, terms, ...command }, subject) {
    const { facts, context } = subject;
    const { subject: about = null, consequential = true, exclusive = false, onFork = null, dueAt = null } = command;
    const promise = { id, creditor, terms, subject: about, consequential, exclusive, onFork, dueAt };
    const earlier = facts.get("commitment", id);
    // A runtime that resumes a node runs it again from its start.
    if (earlier && facts.lineage.fleetId && sameJson(earlier, { ...earlier, ...promise })) return { events: [] };
    if (earlier)
      throw new Refusal("duplicate-id", `id: this lineage already has a commitment '${id}'. Use another id.`);
    const made = byCaller(subject, "commitment.made", { ...doneBy(subject), ...promise });
    return { events: [made, ...contestNewPromise(facts, promise, context)] };
  },

  "commitment.discharge"({ id, evidence }, subject) {
    const commitment = commitmentOwed(subject, id);
    requireUncontested(commitment);
    return settle(subject, commitment, "discharged", evidence);
  },

  "commitment.violate": ({ id, reason }, subject) => settle(subject, commitmentOwed(subject, id), "violated", reason),

  "commitment.release"({ id, evidence }, subject) {
    requireRole(subject.context.caller, "reviewer", "release a commitment");
    return settle(subject, activeCommitment(subject, id), "released", evidence);
  },

  "commitment.assign"({ id, reason }, subject) {
    requireRole(subject.context.caller, "reviewer", "reassign a commitment");
    const debt = debtOf(activeCommitment(subject, id), [subject.branch.id], `Reassigned: ${reason}`);
    return { events: [byCaller(subject, "commitment.moved", { debts: [debt] })] };
  },

  "preference.assert"({ proposition, scope = "*", value, reason, evidence = null }, subject) {
    const topic = keyOf(proposition, scope);
    const held = subject.facts.get("preference", preferenceKey(subject.branch.id, topic));
    const changed = !held || !sameJson(held.values, [value]);
    const stance = { topic, proposition, scope, value, changed, reason, evidence };
    return { events: [byCaller(subject, "preference.asserted", { ...doneBy(subject), ...stance })] };
  },
};
