import type { SWRResponse } from "swr";
import type { StemmaError } from "@/lib/client/errors";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { useApi } from "../api";

export function useFleet(fleetId: string | null): SWRResponse<Fleet, StemmaError> {
  return useApi("GET /fleets/{id}", fleetId ? { params: { id: fleetId } } : null, { refreshInterval: 15_000 });
}
