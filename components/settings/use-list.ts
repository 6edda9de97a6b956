import useSWR, { type SWRResponse } from "swr";
import { LIMITS } from "@/lib/contract/limits";
import type { Page } from "@/lib/api/schemas/lineage";
import { api, type ApiProblem, mayPass, withQuery } from "../api";

async function everyPage<Item>(path: string): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await api(withQuery(path, { cursor, limit: LIMITS.pageSize }));
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

/** The whole of a short list. */
export function useList<Item>(path: string): SWRResponse<Item[], ApiProblem> {
  return useSWR(["list", path], () => everyPage<Item>(path), { shouldRetryOnError: mayPass });
}
