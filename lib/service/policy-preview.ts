import type { StaffCaller } from "@/lib/contract/caller";
import { sameJson } from "@/lib/contract/digest";
import { uniqueBy } from "@/lib/contract/lists";
import { previewPolicy } from "@/lib/contract/policy-preview/preview";
import type { Policy } from "@/lib/contract/schema/policy";
import type { PolicyPreview, PolicyScenario } from "@/lib/contract/schema/policy-preview";
import { read } from "./access";
import { getFleet } from "./fleets/fleets";
import { listLineages } from "./lineages";
import { listReviews } from "./review-list";
import { newContext } from "./write";

export function getPolicyPreview(caller: StaffCaller, lineageId: string, draft: Policy): Promise<PolicyPreview> {
  const context = newContext(caller);
  return read(caller, lineageId, (reader) => reader.ask((facts) => previewPolicy(draft, facts, context)));
}

const CONVERSATIONS_TRIED = 20;

/** Tries the draft on the conversations that wait for a reviewer, and then on the latest. */
export async function getFleetPolicyPreview(caller: StaffCaller, fleet: string, draft: Policy): Promise<PolicyPreview> {
  const { policyVersion, counts } = await getFleet(caller, fleet);
  const page = { limit: CONVERSATIONS_TRIED, order: "desc" } as const;
  const waiting = await listReviews(caller, { ...page, fleet, status: "open" });
  const latest = await listLineages(caller, { ...page, fleet, sort: "activity" });
  const candidates = [...waiting.items.map(({ lineageId: id, lineageName: name }) => ({ id, name })), ...latest.items];
  const tried = uniqueBy(candidates, ({ id }) => id).slice(0, CONVERSATIONS_TRIED);

  const conversations = { tried: tried.length, all: counts.conversations };
  const all: PolicyPreview = {
    policyVersion,
    liveBranches: 0,
    branchesTried: 0,
    conversations,
    changes: 0,
    scenarios: [],
  };
  for (const { id, name } of tried) {
    const { scenarios, ...one } = await getPolicyPreview(caller, id, draft);
    for (const sum of ["liveBranches", "branchesTried", "changes"] as const) all[sum] += one[sum];
    // What is repeatable is the same in every conversation.
    const titled = scenarios.map((scenario) =>
      scenario.kind === "repeat" ? scenario : { ...scenario, title: `${name} · ${scenario.title}` },
    );
    for (const scenario of titled) {
      const isNew = !all.scenarios.some((other) => sameJson(other, scenario));
      if (isNew) all.scenarios.push(scenario);
      else all.changes -= changesIn(scenario);
    }
  }
  return { ...all, scenarios: all.scenarios.sort((a, b) => changesIn(b) - changesIn(a)) };
}

const changesIn = ({ questions }: PolicyScenario): number => questions.filter(({ changed }) => changed).length;
