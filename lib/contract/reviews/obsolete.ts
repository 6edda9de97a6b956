import { SYSTEM } from "../caller";
import type { Decided } from "../events/catalogue";
import { unique } from "../lists";
import type { Facts } from "../state/facts";
import { groups } from "../state/kinds";
import { each } from "../state/missing";

export function closeAsObsolete(id: string, reason: string): Decided {
  return { type: "review.closed", actor: SYSTEM, data: { id, status: "obsolete", reason } };
}

/** Closes the reviews of branches that are about to end. These events go first, so each review's last plan can still be read. */
export function overtakenReviews(
  facts: Facts,
  branches: readonly string[],
  by: "forked" | "merged" | "retired",
  except?: string,
): Decided[] {
  const open = unique(each(branches, (branch) => facts.keysIn(groups.openOn(branch))).flat());
  return open
    .filter((id) => id !== except)
    .map((id) => closeAsObsolete(id, `One of its branches was ${by} in the meantime.`));
}
