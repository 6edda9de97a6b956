import useSWR, { type SWRResponse } from "swr";
import type { StemmaError } from "@/lib/client/errors";
import { mayPass } from "@/lib/client/failure";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { api } from "../../api";

/** A fork may have a thousand children and a merge a thousand parents. A preview draws this many. */
export const MOST_DRAWN = 12;

export function useManifests(ids: string[], asOf?: number): SWRResponse<Manifest[], StemmaError> {
  const read = (id: string): Promise<Manifest> =>
    api.call("GET /incarnations/{id}", { params: { id }, query: { asOf } });
  return useSWR(ids.length > 0 ? ["manifests", ids, asOf] : null, () => Promise.all(ids.map(read)), {
    shouldRetryOnError: mayPass,
    revalidateOnFocus: false,
    keepPreviousData: true,
  });
}
