import { canonical } from "../digest";
import type { Ruling, Settlement } from "../events/operation-event";
import { groupBy, type NonEmpty } from "../lists";
import { showPreference } from "../manifest";
import type { Resolution } from "../schema/operations";
import type { Finding } from "../schema/plan";
import type { Facts } from "../state/facts";
import { each } from "../state/missing";
import type { IncarnationRow, PreferenceRow } from "../state/rows";
import { clipped, listed } from "../words";
import type { CompileContext } from "./draft";
import { finding, sideOf } from "./findings";
import { agree, answerByRule, standingRule, type Parting } from "./preference-rules";
import { resolver, type Question } from "./question";
import type { Standing } from "./standing";

export type Conflict = Question & { settlement: Settlement | null; ruling: Ruling };

type Holder = { incarnation: IncarnationRow; preference: PreferenceRow };

const OUTCOMES: Record<Settlement["rule"], string> = {
  deliberate: "One value is chosen",
  plural: "Every value is kept",
  veto: "The role with the veto has its way",
  priority: "The highest role has its way",
  "sole-revision": "Only one side revised it, and its value stands",
  average: "The values are averaged",
  latest: "The value asserted last stands",
};

function conflictFinding(holders: NonEmpty<Holder>): Finding {
  const { proposition, scope, topic } = holders[0].preference;
  const stances = holders.map(({ incarnation, preference }) => {
    return `${incarnation.name} holds ${clipped(preference.values.map(canonical).join(" or "), 80)}`;
  });
  const message = `The parents disagree on ${proposition}${scope === "*" ? "" : ` (${scope})`}: ${listed(stances)}.`;
  const sides = holders.map(({ incarnation, preference }) => ({
    ...sideOf(incarnation),
    preference: showPreference(preference),
  }));
  return finding("preference-conflict", proposition, message, sides, [topic]);
}

function byReviewer(topic: string, resolution: Resolution | undefined, context: CompileContext): Settlement | null {
  if (!resolution?.rule) return null;
  const { finding: id, rule, value, reason } = resolution;
  return { topic, rule, reason, by: resolver(context, id), ...(rule === "deliberate" && { value }) };
}

function byPolicy(facts: Facts, holders: NonEmpty<Holder>, parting: Parting): Settlement | null {
  const { topic, proposition } = holders[0].preference;
  const rule = standingRule(facts, proposition, parting);
  const [head, ...rest] = holders.map(({ incarnation, preference }) => ({ ...preference, role: incarnation.role }));
  const answer = rule && head && answerByRule(rule, [head, ...rest], parting.divergence);
  if (!answer) return null;
  const version = facts.lineage.policyVersion;
  const by = { kind: "policy", id: String(version), name: `policy v${version}` } as const;
  return { topic, rule: rule.rule, reason: "The rule has stood since before the parents diverged.", by, ...answer };
}

export function mergePreferences(
  facts: Facts,
  parents: readonly Standing[],
  { resolutions, ...parting }: Parting & { resolutions: Map<string, Resolution> },
  context: CompileContext,
): Conflict[] {
  const held = parents.flatMap(({ incarnation, preferences }) =>
    preferences.map((preference) => ({ incarnation, preference })),
  );
  const byTopic = [...groupBy(held, ({ preference }) => preference.topic)];
  const disputed = byTopic.filter(([, holders]) => !agree(holders.map(({ preference }) => preference)));

  return each(disputed, ([topic, holders]) => {
    const asked = conflictFinding(holders);
    const settlement = byReviewer(topic, resolutions.get(asked.id), context) ?? byPolicy(facts, holders, parting);
    const because =
      settlement && `${OUTCOMES[settlement.rule]}. Settled by ${settlement.by.name}: ${settlement.reason}`;
    const disposition = because ? "transformed" : "suspended";
    const ruling = {
      kind: "preference",
      key: topic,
      disposition,
      because: because ?? "The parents disagree.",
    } as const;
    return { finding: asked, because, settlement, ruling };
  });
}
