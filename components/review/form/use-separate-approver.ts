import { useCaller } from "@/components/caller";
import type { Review } from "@/lib/contract/schema/reviews";
import { useApi } from "../../api";

/** Whether the lineage's policy bars people from settling their own requests, so that a form can say so early. */
export function useSeparateApprover(lineageId: string | undefined): boolean {
  const { data } = useApi(
    "GET /lineages/{id}/policy",
    lineageId ? { params: { id: lineageId }, query: { order: "desc", limit: 1 } } : null,
  );
  return data?.items[0]?.policy.separateApprover ?? false;
}

/** Why the caller may not approve a review, if it is because they asked for it. */
export function useOwnRequest(review: Review | undefined): string | undefined {
  const { actor } = useCaller();
  const isRequester = review?.requestedBy.kind === actor.kind && review.requestedBy.id === actor.id;
  const isBarred = useSeparateApprover(isRequester ? review.lineageId : undefined);
  return isBarred ? "The policy asks for an approver other than you, the requester." : undefined;
}
