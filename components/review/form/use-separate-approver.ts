import { useApi } from "../../api";

/** Whether the lineage's policy bars people from settling their own requests, so that a form can say so early. */
export function useSeparateApprover(lineageId: string | undefined): boolean {
  const { data } = useApi(
    "GET /lineages/{id}/policy",
    lineageId ? { params: { id: lineageId }, query: { order: "desc", limit: 1 } } : null,
  );
  return data?.items[0]?.policy.separateApprover ?? false;
}
