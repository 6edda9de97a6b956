import { newId, type Context } from "../context";
import { factsAfter } from "../evolve/evolve";
import { first, unique, uniqueBy } from "../lists";
import type { Policy } from "../schema/policy";
import type { PolicyPreview, PolicyQuestion, PolicyScenario } from "../schema/policy-preview";
import type { Facts } from "../state/facts";
import { groups } from "../state/kinds";
import { currentPolicy, effectHistory } from "../state/ledgers";
import { each } from "../state/missing";
import type { EffectRow } from "../state/rows";
import { quoted } from "../words";
import { actRulings, forkRulings, mergeRulings, repeatRulings, reviewRulings, type Ruled } from "./rulings";

const BRANCHES_TRIED = 50;
const ACTS_TRIED = 20;
const QUESTIONS_LISTED = 100;

type Compared = Pick<PolicyScenario, "kind" | "title" | "questions">;

function compare(now: Ruled[], draft: Ruled[]): PolicyQuestion[] {
  const drafted = new Map(draft.map((ruled) => [ruled.key, ruled]));
  const questions = now.map((before) => {
    const { text, needsPerson } = drafted.get(before.key) ?? before;
    return {
      about: before.about,
      now: { text: before.text, needsPerson: before.needsPerson },
      draft: { text, needsPerson },
      changed: text !== before.text,
    };
  });
  return questions.sort((a, b) => Number(b.changed) - Number(a.changed));
}

/** The facts as they would be if their present policy had stood from the start. */
function backdated(facts: Facts): Facts {
  const draft = facts.draft();
  draft.put("policy", { ...currentPolicy(facts), seq: 0 });
  return draft;
}

/** One child for each role that a policy assigns to, and at least two. */
function childrenFor(policies: Policy[], context: Context): { id: string; role: string }[] {
  const rules = policies.flatMap(({ forkRules = [] }) => forkRules);
  const roles = unique(rules.flatMap(({ rule, role }) => (rule === "assigned" && role) || []));
  const spares = [0, 1].map((n) => newId(context, "spare role", n));
  return [...roles, ...spares].slice(0, Math.max(2, roles.length)).map((role) => ({ id: newId(context, role), role }));
}

/** What a draft would decide for the live branches, beside what the present policy does. The compiler answers both. */
export function previewPolicy(policy: Policy, facts: Facts, context: Context): PolicyPreview {
  const present = currentPolicy(facts);
  const data = { version: present.version + 1, policy };
  const drafted = factsAfter(facts, [{ type: "policy.published", actor: context.caller.actor, data }], context.now);

  const live = facts.keysIn(groups.liveBranches);
  const branches = facts.needAll("branch", live.slice(-BRANCHES_TRIED));
  // A suspended branch can go nowhere but through its review, which is previewed with the others.
  const free = branches.filter(({ suspendedBy }) => !suspendedBy);
  const heads = facts.needAll(
    "incarnation",
    free.map(({ replicas }) => first(replicas)),
  );
  const reviewGroups = [groups.openObserved, ...branches.map(({ id }) => groups.openOn(id))];
  const reviews = uniqueBy(each(reviewGroups, (group) => facts.rowsIn(group)).flat(), ({ id }) => id);
  const children = childrenFor([present.policy, policy], context);

  const scenario = (kind: Compared["kind"], title: string, ask: (facts: Facts) => Ruled[]) => (): Compared => ({
    kind,
    title,
    questions: compare(ask(facts), ask(drafted)),
  });
  const merging = (state: Facts): Ruled[] => (heads.length > 1 ? mergeRulings(state, heads, context) : []);
  // A preference rule counts only for branches that part after it was published, so a new one needs its own scenario.
  const mergingLater = (): Compared => {
    const today = merging(drafted);
    const later = merging(backdated(drafted));
    const waiting = new Set(
      later.filter((one) => !today.some(({ key, text }) => key === one.key && text === one.text)).map(({ key }) => key),
    );
    const questions = compare(
      merging(backdated(facts)).filter(({ key }) => waiting.has(key)),
      later,
    );
    return { kind: "later-merge", title: "The same conflicts, between branches that fork from now on", questions };
  };
  const gated = (): EffectRow[] => effectHistory(facts, branches).filter(({ ungated }) => !ungated);
  // Hooks let through what does no harm twice, whatever the policy says.
  const isHooked = facts.lineage.fleetId === facts.lineage.project?.id;
  const repeated = isHooked
    ? "an act that does harm twice is asked for again"
    : "an act is asked for again under a new key";
  const actions = (): string[] =>
    unique(gated().map(({ action }) => action))
      .filter((action) => !isHooked || action !== "git.push")
      .sort();
  const limited = (): EffectRow[] => ((policy.acts ?? present.policy.acts) ? gated().slice(-ACTS_TRIED) : []);

  const compared = each(
    [
      scenario("reviews", "Open reviews", (state) => reviewRulings(state, reviews, context)),
      ...heads.map((head) =>
        scenario("fork", `If ${quoted(head.name)} forks`, (state) => forkRulings(state, head, children, context)),
      ),
      scenario("merge", `If the ${heads.length} branches merge`, merging),
      mergingLater,
      scenario("acts", "If the latest acts were asked for now", (state) => actRulings(state, limited(), context.now)),
      scenario("repeat", `If ${repeated}`, (state) => repeatRulings(state, actions())),
    ],
    (run) => run(),
  ).filter(({ questions }) => questions.length > 0);

  return {
    policyVersion: present.version,
    liveBranches: live.length,
    branchesTried: branches.length,
    changes: compared.flatMap(({ questions }) => questions).filter(({ changed }) => changed).length,
    scenarios: compared.map(({ questions, ...heading }) => ({
      ...heading,
      questions: questions.slice(0, QUESTIONS_LISTED),
      omitted: Math.max(0, questions.length - QUESTIONS_LISTED),
    })),
  };
}
