import { debtOf, passDelegates, replaced } from "../compile/succession";
import type { Decided } from "../events/catalogue";
import type { Debt, Delegation } from "../events/operation-event";
import { contestHandedUp } from "../fleet/clashes";
import { Refusal } from "../refusal";
import { overtakenReviews } from "../reviews/obsolete";
import type { CommandOf } from "../schema/commands";
import { groups } from "../state/kinds";
import { owedBy, owedByService } from "../state/ledgers";
import { requireLive, suspended } from "../state/lookup";
import { together } from "../state/missing";
import type { CommitmentRow } from "../state/rows";
import { listed, quoted } from "../words";
import { byCaller, type CommandDecision, type Subject } from "./handler";

function requireNone(commitments: readonly CommitmentRow[], problem: string): void {
  if (commitments.length === 0) return;
  const ids = commitments.map(({ id }) => id);
  const detail = `${problem} ${listed(ids.map(quoted))}. Discharge what is owed, or have a reviewer release or reassign it.`;
  throw new Refusal("commitment-orphaned", detail, { commitments: ids });
}

/** A delegate hands what it owes to its delegators. Any other branch may only leave what others owe too. */
function handBack({ facts, branch, context }: Subject): Debt[] {
  const [own, service] = together(
    () => owedBy(facts, [branch.id]),
    () => owedByService(facts),
  );
  const isDelegate = branch.delegators.length > 0;
  if (!isDelegate) {
    if (context.caller.role === "agent") requireNone([...own, ...service], "An agent cannot retire while it owes");
    const isLast = service.length > 0 && facts.keysIn(groups.liveBranches).length === 1;
    requireNone(
      [...own.filter(({ debtors }) => debtors.length === 1), ...(isLast ? service : [])],
      "Nobody would be left to owe",
    );
  }
  const because = isDelegate ? "Handed back by a delegate that retired." : "Another of its debtors retired.";
  return own.map((row) => debtOf(row, replaced(row.debtors, [branch.id], branch.delegators), because));
}

/** A delegate left with no delegator has nothing to draw authority from. It answers to the next one up. */
function leaveDelegates({ facts, branch }: Subject): Delegation[] {
  return passDelegates(facts, [branch.id], []).map((delegation) =>
    delegation.delegators.length > 0 ? delegation : { ...delegation, delegators: branch.delegators, revoked: true },
  );
}

/** Of several who stand for its delegator, the one that sent it, or else the one that has the same transcript. */
function reportBack(subject: Subject): Decided[] {
  const { facts, incarnation, branch } = subject;
  const waiting = facts.needAll("branch", branch.delegators).flatMap(({ replicas }) => replicas);
  const rows = facts.needAll("incarnation", waiting);
  const [sender] = facts.needAll("incarnation", facts.need("incarnation", branch.id).parents);
  const to =
    rows.find(({ id }) => id === sender?.id) ??
    rows.find(({ transcriptId }) => transcriptId === sender?.transcriptId) ??
    rows[0];
  return to ? [byCaller(subject, "incarnation.returned", { incarnationId: incarnation.id, to: to.id })] : [];
}

export function retire({ reason, returned }: CommandOf<"retire">, subject: Subject): CommandDecision {
  const { facts, incarnation, branch } = subject;
  const retired = { incarnationId: incarnation.id, reason, debts: [], delegations: [] };
  if (incarnation.status !== "passive") {
    requireLive(facts, incarnation);
    if (branch.suspendedBy) throw suspended(branch.id, branch.suspendedBy);
  }
  const report = returned && incarnation.status !== "passive" ? reportBack(subject) : [];
  if (incarnation.status === "passive" || branch.replicas.length > 1)
    return { events: [...report, byCaller(subject, "incarnation.retired", retired)] };

  const [debts, delegations, overtaken, clashes] = together(
    () => handBack(subject),
    () => leaveDelegates(subject),
    () => overtakenReviews(facts, [branch.id], "retired"),
    () => contestHandedUp(facts, branch, subject.context),
  );
  return {
    events: [
      ...overtaken,
      ...report,
      byCaller(subject, "incarnation.retired", { ...retired, debts, delegations }),
      ...clashes,
    ],
  };
}
