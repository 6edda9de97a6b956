import { canonical } from "../digest";
import type { PlacedOf } from "../events/catalogue";
import type { Settlement } from "../events/operation-event";
import { LIMITS } from "../limits";
import { bySeq, groupBy, uniqueBy, type NonEmpty } from "../lists";
import type { MutableFacts } from "../state/facts";
import { preferenceKey } from "../state/kinds";
import { preferencesOf } from "../state/ledgers";
import { each } from "../state/missing";
import type { PreferenceRow } from "../state/rows";
import { causeOf } from "./evolver";

type Sides = NonEmpty<PreferenceRow>;

export function preferenceAsserted(facts: MutableFacts, event: PlacedOf<"preference.asserted">): void {
  const { seq } = event;
  const { branch, incarnationId, topic, proposition, scope, value, changed, reason, evidence } = event.data;
  const before = facts.get("preference", preferenceKey(branch, topic));
  facts.put("preference", {
    branch,
    topic,
    seq: before?.seq ?? seq,
    proposition,
    scope,
    values: [value],
    assertions: [{ id: `assertion-${seq}`, value, principal: branch, incarnationId, reason, evidence, seq }],
    reconciliation: null,
    revisedSeq: before && !changed ? before.revisedSeq : seq,
    cause: causeOf(event, `Asserted: ${reason}`),
  });
}

/** What each of `branches` holds, by topic. */
export function sidesByTopic(facts: MutableFacts, branches: readonly string[]): Map<string, Sides> {
  return groupBy(each(branches, (branch) => preferencesOf(facts, branch)).flat(), (row) => row.topic);
}

function latestSide(sides: Sides): PreferenceRow {
  return sides.reduce((a, b) => (b.cause.seq > a.cause.seq ? b : a));
}

function pooled(
  sides: Sides,
  settlement: Settlement | undefined,
  unsettled: boolean,
  event: PlacedOf<"operation.committed">,
): PreferenceRow {
  if (sides.length === 1) return sides[0];
  const carried = sides.flatMap((side) => side.assertions.slice(-LIMITS.assertionsPerSide));
  const assertions = uniqueBy(carried, ({ id }) => id).sort(bySeq);
  const latest = { ...latestSide(sides), assertions };
  if (!settlement && !unsettled) return { ...latest, revisedSeq: Math.max(...sides.map((side) => side.revisedSeq)) };

  const revised = { ...latest, revisedSeq: event.seq };
  const everyValue = uniqueBy(
    sides.flatMap((side) => side.values),
    canonical,
  );
  // Only the preview of a blocked merge has a conflict without a settlement.
  if (!settlement)
    return { ...revised, values: everyValue, reconciliation: null, cause: causeOf(event, "Not settled yet.") };

  const { rule, by, reason, from, value } = settlement;
  const values = sides.find((side) => side.branch === from)?.values ?? (value === undefined ? everyValue : [value]);
  const cause = { ...causeOf(event, `Settled at a merge by the rule '${rule}': ${reason}`), by };
  return { ...revised, values, reconciliation: { rule, by, reason }, cause };
}

/** Gives each branch that an operation starts or continues the preferences of its parents' branches. */
export function inheritPreferences(
  facts: MutableFacts,
  event: PlacedOf<"operation.committed">,
  parents: readonly string[],
): void {
  const settlements = new Map(event.data.settlements?.map((settlement) => [settlement.topic, settlement]));
  // The event says where they disagreed. Their values cannot, once one of them has been erased.
  const unsettled = new Set(
    event.data.rulings
      ?.filter(({ kind, disposition }) => kind === "preference" && disposition === "suspended")
      .map(({ key }) => key),
  );
  for (const [topic, sides] of sidesByTopic(facts, parents)) {
    const stance = pooled(sides, settlements.get(topic), unsettled.has(topic), event);
    for (const { id: branch } of event.data.branches ?? []) {
      const own = parents.includes(branch) ? sides.find((side) => side.branch === branch) : undefined;
      if (own) facts.put("preference", { ...stance, branch, seq: own.seq });
      else facts.add("preference", { ...stance, branch, seq: event.seq });
    }
  }
}
