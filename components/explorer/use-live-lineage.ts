import { useEffect, useEffectEvent, useRef } from "react";
import type { Lineage } from "@/lib/api/schemas/lineage";
import { refreshAll, useApi } from "../api";

const POLL_MS = 1500;

/** Follows a lineage's log by polling its head, which works whichever server took the write. */
export function useLiveLineage(first: Lineage, onGrown: () => void): { lineage: Lineage; problem: unknown } {
  const params = { id: first.id };
  const { data: lineage = first, error } = useApi(
    "GET /lineages/{id}",
    { params },
    {
      refreshInterval: POLL_MS,
      dedupingInterval: 0,
      revalidateOnMount: false,
      onErrorRetry: (_problem, _key, _config, retry) => setTimeout(() => void retry(), 2 * POLL_MS),
    },
  );
  // What SWR remembers from an earlier visit may be older than what the server has just rendered.
  const latest = lineage.seq < first.seq ? first : lineage;

  const seen = useRef(first.seq);
  const grown = useEffectEvent(onGrown);
  useEffect(() => {
    if (seen.current === latest.seq) return;
    seen.current = latest.seq;
    grown();
    void refreshAll();
  }, [latest.seq]);
  return { lineage: latest, problem: error };
}
