import type { SWRResponse } from "swr";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { logPath } from "@/lib/log-path";
import { type ApiProblem, useApi } from "../api";

export function useFleet(fleetId: string | null): SWRResponse<Fleet, ApiProblem> {
  return useApi<Fleet>(fleetId && logPath(fleetLogId(fleetId)), { refreshInterval: 15_000 });
}
