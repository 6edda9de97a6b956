import useSWR, { type SWRResponse } from "swr";
import type { StemmaError } from "@/lib/client/errors";
import { mayPass } from "@/lib/client/failure";
import type { Input, Item, ListRoute } from "@/lib/client/routes";
import { LIMITS } from "@/lib/contract/limits";
import { api } from "../api";

async function everyPage<R extends ListRoute>(route: R, input: Input<R>): Promise<Item<R>[]> {
  const items: Item<R>[] = [];
  for await (const item of api.list(route, { ...input, query: { ...input.query, limit: LIMITS.pageSize } }))
    items.push(item);
  return items;
}

/** The whole of a short list. */
export function useList<R extends ListRoute>(route: R, input: Input<R>): SWRResponse<Item<R>[], StemmaError> {
  return useSWR(["list", api.address(route, input)], () => everyPage(route, input), { shouldRetryOnError: mayPass });
}
