import { LIMITS } from "@/lib/contract/limits";
import type { Page } from "@/lib/api/schemas/lineage";
import type { Incarnation } from "@/lib/contract/schema/manifest";
import { type ApiProblem, useApi, withQuery } from "../api";

export function isLive({ status }: Pick<Incarnation, "status">): boolean {
  return status === "active" || status === "quarantined";
}

type LiveBranches = { branches: Incarnation[] | undefined; problem: ApiProblem | undefined };

/** One live incarnation of each of a lineage's branches, newest first. `preferred` leads, and stands for its branch. */
export function useLiveBranches(lineageId: string, preferred?: string): LiveBranches {
  const path = (status: string): string =>
    withQuery(`/lineages/${lineageId}/incarnations`, { status, order: "desc", limit: LIMITS.pageSize });
  const active = useApi<Page<Incarnation>>(path("active"));
  const quarantined = useApi<Page<Incarnation>>(path("quarantined"));
  const live = active.data && quarantined.data && [...active.data.items, ...quarantined.data.items];
  const byBranch = new Map<string, Incarnation>();
  for (const incarnation of [...(live?.filter(({ id }) => id === preferred) ?? []), ...(live ?? [])]) {
    if (!byBranch.has(incarnation.principal)) byBranch.set(incarnation.principal, incarnation);
  }
  return {
    branches: live && [...byBranch.values()],
    problem: active.error ?? quarantined.error,
  };
}
