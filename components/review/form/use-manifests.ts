import useSWR, { type SWRResponse } from "swr";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { api, type ApiProblem, mayPass, withQuery } from "../../api";

/** A fork may have a thousand children and a merge a thousand parents. A preview draws this many. */
export const MOST_DRAWN = 12;

export function useManifests(ids: string[], asOf?: number): SWRResponse<Manifest[], ApiProblem> {
  const paths = ids.map((id) => withQuery(`/incarnations/${encodeURIComponent(id)}`, { asOf }));
  return useSWR(paths.length > 0 ? paths : null, () => Promise.all(paths.map((path) => api<Manifest>(path))), {
    shouldRetryOnError: mayPass,
    revalidateOnFocus: false,
    keepPreviousData: true,
  });
}
