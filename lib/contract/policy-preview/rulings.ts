import { breachOfLimits } from "../acts/limits";
import { groundsFor, reviewsRepeats, rulesFor } from "../acts/rules";
import { showAmount } from "../amounts";
import { judge } from "../compile/compile";
import type { Context } from "../context";
import { canonical } from "../digest";
import { factsAfter } from "../evolve/evolve";
import { matchesPattern } from "../pattern";
import { compileReview } from "../reviews/decide";
import { summaryOf } from "../reviews/summary";
import type { Duty, Finding } from "../schema/plan";
import type { PolicyRuling } from "../schema/policy-preview";
import type { Facts } from "../state/facts";
import { currentPolicy, preferencesOf } from "../state/ledgers";
import { each } from "../state/missing";
import type { EffectRow, IncarnationRow, ReviewRow } from "../state/rows";
import { clipped, counted, listed } from "../words";

// Each function here asks the compiler one thing, and puts its answers in words that name no policy version.

/** `key` is the same for the same question under any policy. */
export type Ruled = PolicyRuling & { key: string; about: string };

const settled = (text: string): PolicyRuling => ({ text, needsPerson: false });
const open = (text: string): PolicyRuling => ({ text, needsPerson: true });

function dutyRuling({ rule, to }: Duty, children: { id: string; role: string }[]): PolicyRuling {
  switch (rule) {
    case "assigned":
      return settled(`Goes to the child with the role ${children.find(({ id }) => id === to)?.role}`);
    case "shared":
      return settled("Shared by the children");
    case "service":
      return settled("Passes to the service");
    case "prohibited":
      return open("Blocks the fork");
    case null:
      return open("Needs an owner");
  }
}

/** A fork with no rules of its own, into `children`. */
export function forkRulings(
  facts: Facts,
  parent: IncarnationRow,
  children: { id: string; role: string }[],
  context: Context,
): Ruled[] {
  const named = children.map((child) => ({ ...child, name: child.role }));
  const { duties } = judge({ type: "fork", parent: parent.id, children: named }, facts, context).plan;
  return duties
    .filter(({ commitment }) => commitment.holding !== "service")
    .map((duty) => {
      const { id, terms, creditor } = duty.commitment;
      return { key: id, about: `${clipped(terms, 200)} (${creditor})`, ...dutyRuling(duty, children) };
    });
}

/** A merge with no answers of its own. */
export function mergeRulings(facts: Facts, parents: IncarnationRow[], context: Context): Ruled[] {
  const child = { id: `preview.${context.nonce}`, name: "Merged" };
  const { plan, events } = judge({ type: "merge", parents: parents.map(({ id }) => id), child }, facts, context);
  const after = factsAfter(facts, events, context.now);
  const held = preferencesOf(after, child.id);

  const rule = ({ id: key, code, ref, sides }: Finding, isSettled: boolean): Ruled[] => {
    if (code === "commitment-conflict")
      return [{ key, about: `Promises clash on ${clipped(ref ?? "", 200)}`, ...open("Needs a reviewer") }];
    if (code === "authority-undecided") {
      const scopes = listed(after.need("branch", child.id).grant?.scopes ?? []);
      const unstated = facts.lineage.conversation
        ? settled("Its branches' scopes, if a runtime joins them")
        : open("Must be stated");
      const ruling = isSettled ? settled(`Gets the scopes that all have: ${scopes || "none"}`) : unstated;
      return [{ key, about: "What the merged agent may do", ...ruling }];
    }
    const { proposition, scope } = sides[0]?.preference ?? {};
    const result = held.find((row) => row.proposition === proposition && row.scope === scope);
    if (!result) return [];
    const values = listed(result.values.map((value) => clipped(canonical(value), 60)));
    const ruling = isSettled
      ? settled(`${values}, by the rule ${result.reconciliation?.rule}`)
      : open("Needs a reviewer");
    return [{ key, about: `Preference: ${proposition}${scope === "*" ? "" : ` (${scope})`}`, ...ruling }];
  };
  return [...plan.settled.flatMap((one) => rule(one, true)), ...plan.findings.flatMap((one) => rule(one, false))];
}

export function reviewRulings(facts: Facts, reviews: ReviewRow[], context: Context): Ruled[] {
  return each(reviews, (row) => {
    if (!row.request) return [];
    const { findings } = compileReview(row, row.request, facts, context).plan;
    const prohibited = findings.filter(({ code }) => code === "fork-prohibited").length;
    const blockers = `${counted(findings.length, "finding")} to settle${prohibited ? `, with ${counted(prohibited, "promise")} blocking the fork` : ""}`;
    const ruling = findings.length > 0 ? open(blockers) : settled("Ready to approve");
    return { key: row.id, about: summaryOf(facts, row, findings).title, ...ruling };
  }).flat();
}

export function repeatRulings(facts: Facts, actions: string[]): Ruled[] {
  const { repeatable = [], acts = [] } = currentPolicy(facts).policy;
  return actions.map((action) => {
    const allowed = repeatable.some((pattern) => matchesPattern(pattern, action));
    const isReviewed = reviewsRepeats(acts.filter((rule) => matchesPattern(rule.action, action)));
    const held = isReviewed ? open("Needs approval") : settled("Held as a possible repeat");
    return { key: action, about: action, ...(allowed ? settled("Goes ahead") : held) };
  });
}

const GROUNDS = { amount: "for its amount", always: "as every such act does", repeat: "as a repeat" };

/** What the limits would say to each act if it were asked for now, and had not happened yet. */
export function actRulings(facts: Facts, effects: EffectRow[], now: string): Ruled[] {
  return each(effects, (effect) => {
    const { key, action, target, amount } = effect;
    const about = `${action} on ${clipped(target, 200)}${amount ? `, ${showAmount(amount)}` : ""}`;
    const breach = breachOfLimits(facts, effect, now, effect);
    if (breach)
      return { key, about, ...open(`Refused: ${breach.message.replace(/^\w+: |\. Only an admin.*|\.$/g, "")}`) };
    const [ground] = groundsFor(rulesFor(currentPolicy(facts).policy, effect), amount, false);
    return { key, about, ...(ground ? open(`Needs approval, ${GROUNDS[ground]}`) : settled("Goes ahead")) };
  });
}
