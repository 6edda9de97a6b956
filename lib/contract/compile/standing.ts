import { powerOf, type Power } from "../state/authority";
import type { Facts } from "../state/facts";
import { groups } from "../state/kinds";
import { owedBy, preferencesOf } from "../state/ledgers";
import { findIncarnation, requireLive } from "../state/lookup";
import { together } from "../state/missing";
import type { BranchRow, CommitmentRow, EffectRow, IncarnationRow, PreferenceRow } from "../state/rows";

/** Where a parent stands: all that its branch has open. */
export type Standing = {
  incarnation: IncarnationRow;
  branch: BranchRow;
  power: Power;
  commitments: CommitmentRow[];
  preferences: PreferenceRow[];
  unconfirmed: EffectRow[];
};

export function standingOf(facts: Facts, incarnation: IncarnationRow, now: string): Standing {
  const { principal } = incarnation;
  const [power, commitments, preferences, unconfirmed] = together(
    () => powerOf(facts, facts.need("branch", principal), now),
    () => owedBy(facts, [principal]),
    () => preferencesOf(facts, principal),
    () => facts.rowsIn(groups.unconfirmedOn(principal)),
  );
  return { incarnation, branch: facts.need("branch", principal), power, commitments, preferences, unconfirmed };
}

export function liveParent(facts: Facts, id: string, now: string, field = "parent"): Standing {
  const incarnation = findIncarnation(facts, id, field);
  requireLive(facts, incarnation);
  return standingOf(facts, incarnation, now);
}
