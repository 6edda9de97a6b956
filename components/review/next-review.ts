import { useRouter, useSearchParams } from "next/navigation";
import type { Page } from "@/lib/api/schemas/lineage";
import type { ReviewSummary } from "@/lib/contract/schema/reviews";
import { api, refreshAll, withQuery } from "../api";
import { toast } from "../ui/toast";

export type InboxFilter = { kind: string | null; finding: string | null; lineage: string | null; fleet: string | null };

/** A review's address carries the inbox's filter, so that the next review comes from the same list. */
export function useInboxFilter(): InboxFilter {
  const query = useSearchParams();
  return {
    kind: query.get("kind"),
    finding: query.get("finding"),
    lineage: query.get("lineage"),
    fleet: query.get("fleet"),
  };
}

/** After a decision: opens the next review. When none is left, the page stays and becomes the record. */
export function useAfterDecision(): (decided: ReviewSummary, outcome: string) => Promise<void> {
  const router = useRouter();
  const filter = useInboxFilter();
  return async (decided, outcome) => {
    const path = withQuery("/reviews", { ...filter, status: "open", limit: 100, brief: "true" });
    const open = (await api<Page<ReviewSummary>>(path).catch(() => undefined))?.items;
    const next = open?.find(({ openedAt }) => openedAt >= decided.openedAt) ?? open?.[0];
    toast(`${outcome}: ${decided.title}.${next ? " This is the next review." : ""}`);
    if (next) router.push(withQuery(`/reviews/${next.id}`, filter));
    else window.scrollTo({ top: 0 });
    await refreshAll();
  };
}
