import type { Page } from "@/lib/api/schemas/lineage";
import type { Policy } from "@/lib/contract/schema/policy";
import { useApi } from "../../api";

/** Whether the lineage's policy bars people from settling their own requests, so that a form can say so early. */
export function useSeparateApprover(lineageId: string | undefined): boolean {
  const { data } = useApi<Page<{ policy: Policy }>>(
    lineageId ? `/lineages/${lineageId}/policy?order=desc&limit=1` : null,
  );
  return data?.items[0]?.policy.separateApprover ?? false;
}
