import { useRouter } from "next/navigation";
import { useQueryStates } from "nuqs";
import type { ReviewSummary } from "@/lib/contract/schema/reviews";
import { api, refreshAll } from "../api";
import { toast } from "../ui/toast";
import { withQuery } from "../with-query";
import { type InboxFilter, INBOX_FILTER } from "./inbox/inbox-query";

/** A review's address carries the inbox's filter, so that the next review comes from the same list. */
export function useInboxFilter(): InboxFilter {
  return useQueryStates(INBOX_FILTER)[0];
}

/** After a decision: opens the next review. When none is left, the page stays and becomes the record. */
export function useAfterDecision(): (decided: ReviewSummary, outcome: string) => Promise<void> {
  const router = useRouter();
  const filter = useInboxFilter();
  return async (decided, outcome) => {
    const query = { ...filter, status: "open", limit: 100, brief: true } as const;
    const open = (await api.call("GET /reviews", { query }).catch(() => undefined))?.items;
    const next = open?.find(({ openedAt }) => openedAt >= decided.openedAt) ?? open?.[0];
    toast(`${outcome}: ${decided.title}.${next ? " This is the next review." : ""}`);
    if (next) router.push(withQuery(`/reviews/${next.id}`, filter));
    else window.scrollTo({ top: 0 });
    await refreshAll();
  };
}
