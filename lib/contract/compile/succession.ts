import type { Debt, Delegation } from "../events/operation-event";
import { unique } from "../lists";
import type { Facts } from "../state/facts";
import { groups } from "../state/kinds";
import { each } from "../state/missing";
import type { CommitmentRow } from "../state/rows";

// When branches end, others take their place: among each commitment's debtors, and above each delegate.

export function replaced(ids: readonly string[], leaving: readonly string[], arriving: readonly string[]): string[] {
  const gone = new Set(leaving);
  return unique([...ids.filter((id) => !gone.has(id)), ...arriving]);
}

/** A commitment with a single debtor is that branch's own, and has nothing left to decide. */
export function debtOf(
  commitment: CommitmentRow,
  debtors: string[],
  because: string,
  undecidedIn = commitment.undecidedIn,
): Debt {
  const shared = debtors.length > 1;
  return {
    commitment: commitment.id,
    holding: shared ? "shared" : "branch",
    debtors,
    undecidedIn: shared ? undecidedIn : null,
    because,
  };
}

export function passDelegates(facts: Facts, leaving: readonly string[], arriving: readonly string[]): Delegation[] {
  const ids = unique(each(leaving, (branch) => facts.keysIn(groups.delegatesOf(branch))).flat());
  const staying = ids.filter((id) => !leaving.includes(id) && !arriving.includes(id));
  return facts
    .needAll("branch", staying)
    .map(({ id, delegators }) => ({ branch: id, delegators: replaced(delegators, leaving, arriving) }));
}
