import type { StemmaError } from "@/lib/client/errors";
import type { Input } from "@/lib/client/routes";
import { LIMITS } from "@/lib/contract/limits";
import type { Incarnation } from "@/lib/contract/schema/manifest";
import { useApi } from "../api";

export function isLive({ status }: Pick<Incarnation, "status">): boolean {
  return status === "active" || status === "quarantined";
}

type LiveBranches = { branches: Incarnation[] | undefined; problem: StemmaError | undefined };

/** One live incarnation of each of a lineage's branches, newest first. `preferred` leads, and stands for its branch. */
export function useLiveBranches(lineageId: string, preferred?: string): LiveBranches {
  const newest = (status: Incarnation["status"]): Input<"GET /lineages/{id}/incarnations"> => ({
    params: { id: lineageId },
    query: { status, order: "desc", limit: LIMITS.pageSize },
  });
  const active = useApi("GET /lineages/{id}/incarnations", newest("active"));
  const quarantined = useApi("GET /lineages/{id}/incarnations", newest("quarantined"));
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
