import type { StaffCaller } from "@/lib/contract/caller";
import { canonical } from "@/lib/contract/digest";
import { uniqueBy, unique, first } from "@/lib/contract/lists";
import { previewPolicy } from "@/lib/contract/policy-preview/preview";
import type { Policy } from "@/lib/contract/schema/policy";
import type { PolicyPreview, PolicyScenario } from "@/lib/contract/schema/policy-preview";
import { read } from "./access";
import { listAllEffects } from "./effect-list";
import { getFleet } from "./fleets/fleets";
import { listLineages } from "./lineages";
import { listReviews } from "./review-list";
import { newContext } from "./write";

export function getPolicyPreview(caller: StaffCaller, lineageId: string, draft: Policy): Promise<PolicyPreview> {
  const context = newContext(caller);
  return read(caller, lineageId, (reader) => reader.ask((facts) => previewPolicy(draft, facts, context)));
}

const CONVERSATIONS_TRIED = 20;
const UNCHANGED_LISTED = 5;

/** A lineage's titles for these name its branches. */
const FLEET_TITLES: Partial<Record<PolicyScenario["kind"], string>> = {
  fork: "If a conversation forks",
  merge: "If a conversation's branches merge",
};

/** One scenario of a kind for the whole fleet. Its conversations are alike, so few unchanged rulings are listed. */
function gathered(kind: PolicyScenario["kind"], previews: (PolicyPreview & { name: string })[]): PolicyScenario {
  const scenarios = previews.flatMap(({ name, scenarios }) =>
    scenarios.filter((scenario) => scenario.kind === kind).map((scenario) => ({ ...scenario, name })),
  );
  // What is repeatable is the same in every conversation.
  const named = scenarios.flatMap(({ name, questions }) =>
    questions.map((question) => (kind === "repeat" ? question : { ...question, about: `${name} · ${question.about}` })),
  );
  const all = uniqueBy(named, canonical);
  const questions = [
    ...all.filter(({ changed }) => changed),
    ...all.filter(({ changed }) => !changed).slice(0, UNCHANGED_LISTED),
  ];
  const omitted = sum(scenarios.map((scenario) => scenario.omitted)) + all.length - questions.length;
  return { kind, title: FLEET_TITLES[kind] ?? first(scenarios).title, questions, omitted };
}

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

/** Tries the draft on the conversations that wait for a reviewer, and then on the latest. Limits need some that have acted. */
export async function getFleetPolicyPreview(caller: StaffCaller, fleet: string, draft: Policy): Promise<PolicyPreview> {
  const { policyVersion, counts } = await getFleet(caller, fleet);
  const page = { limit: CONVERSATIONS_TRIED, order: "desc" } as const;
  const waiting = await listReviews(caller, { ...page, fleet, status: "open" });
  const latest = await listLineages(caller, { ...page, fleet, sort: "activity" });
  const acted = draft.acts
    ? (await listAllEffects(caller, { ...page, fleet, limit: CONVERSATIONS_TRIED / 2 })).items
    : [];
  const candidates = [
    ...[...acted, ...waiting.items].map(({ lineageId: id, lineageName: name }) => ({ id, name })),
    ...latest.items,
  ];
  const tried = uniqueBy(candidates, ({ id }) => id).slice(0, CONVERSATIONS_TRIED);

  const previews: (PolicyPreview & { name: string })[] = [];
  for (const { id, name } of tried) previews.push({ ...(await getPolicyPreview(caller, id, draft)), name });
  const kinds = unique(previews.flatMap(({ scenarios }) => scenarios.map(({ kind }) => kind)));
  const scenarios = kinds.map((kind) => gathered(kind, previews));
  return {
    policyVersion,
    liveBranches: sum(previews.map(({ liveBranches }) => liveBranches)),
    branchesTried: sum(previews.map(({ branchesTried }) => branchesTried)),
    conversations: { tried: tried.length, all: counts.conversations },
    changes: sum(scenarios.map(changesIn)),
    scenarios: scenarios.sort((a, b) => changesIn(b) - changesIn(a)),
  };
}

const changesIn = ({ questions }: PolicyScenario): number => questions.filter(({ changed }) => changed).length;
