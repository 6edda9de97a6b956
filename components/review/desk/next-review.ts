import { useRouter } from "next/navigation";
import { useQueryStates } from "nuqs";
import { api, refreshAll } from "@/components/api";
import { toast } from "@/components/ui/toast";
import { withQuery } from "@/components/with-query";
import type { ReviewSummary } from "@/lib/contract/schema/reviews";
import { INBOX_FILTER, type InboxFilter } from "../inbox/inbox-query";

/** A review's address carries the inbox's filter, so that the next review comes from the same list. */
export function useInboxFilter(): InboxFilter {
  return useQueryStates(INBOX_FILTER)[0];
}

/** Opens the next review, and says `done`. When none is left, the page stays and is the record. */
export function useGoOn(): (decided: ReviewSummary, done?: string) => Promise<void> {
  const router = useRouter();
  const filter = useInboxFilter();

  return async (decided, done) => {
    const query = { ...filter, status: "open", limit: 100, brief: true } as const;
    const open = (await api.call("GET /reviews", { query }).catch(() => undefined))?.items;
    const next = open?.find(({ openedAt }) => openedAt >= decided.openedAt) ?? open?.[0];
    if (done || !next)
      toast([done ?? "No review is left.", next && "This is the next review."].filter(Boolean).join(" "));
    if (next) router.push(withQuery(`/reviews/${next.id}`, filter));
    else window.scrollTo({ top: 0 });
    await refreshAll();
  };
}

/** After a decision the next review opens, unless the same answer settles others: then the record offers those. */
export function useAfterDecision(): (decided: ReviewSummary, outcome: string) => Promise<void> {
  const goOn = useGoOn();

  return async (decided, outcome) => {
    const done = `${outcome}: ${decided.title}.`;
    const input = { params: { id: decided.id } };
    const alike = hasAlike(decided)
      ? await api.call("GET /reviews/{id}/alike", input).catch(() => undefined)
      : undefined;
    if (!alike?.items.some(({ decision }) => decision)) return goOn(decided, done);
    toast(done);
    window.scrollTo({ top: 0 });
    await refreshAll();
  };
}

/** Alerts are acknowledged together in the inbox. */
export const hasAlike = ({ group, kind }: ReviewSummary): boolean => group !== null && kind !== "alert";
