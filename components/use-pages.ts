import { useEffect } from "react";
import useSWRInfinite, { type SWRInfiniteConfiguration } from "swr/infinite";
import type { Page } from "@/lib/api/schemas/lineage";
import type { StemmaError } from "@/lib/client/errors";
import { mayPass } from "@/lib/client/failure";
import type { Answer, Input, Item, ListRoute } from "@/lib/client/routes";
import { api, pagedLists } from "./api";

export type Pages<Row, First = unknown> = {
  /** For what a list says beside its items. */
  firstPage: First | undefined;
  answers: First[];
  /** Undefined until the first page has come. While a new query loads, these are the last one's. */
  items: Row[] | undefined;
  problem: StemmaError | undefined;
  /** Undefined when there is no more. */
  showMore: (() => void) | undefined;
  loadingMore: boolean;
  refresh: () => Promise<unknown>;
};

/** A list of the API that grows a page at a time, and is kept fresh. */
export function usePages<R extends ListRoute>(
  route: R,
  input: Input<R>,
  options?: Pick<SWRInfiniteConfiguration, "refreshInterval" | "keepPreviousData"> & { onSuccess?(): void },
): Pages<Item<R>, Answer<R>> {
  const { data, error, mutate, size, setSize } = useSWRInfinite<Answer<R> & Page<Item<R>>, StemmaError>(
    (_, previous: Page<Item<R>> | null) =>
      previous?.next === null ? null : [api.address(route, input), previous?.next ?? null],
    ([, cursor]: [string, string | null]) => api.page(route, input, cursor),
    {
      refreshInterval: 15_000,
      revalidateAll: true,
      keepPreviousData: true,
      dedupingInterval: 0,
      shouldRetryOnError: mayPass,
      ...options,
    },
  );
  const pages: Page<Item<R>>[] | undefined = data;
  useEffect(() => {
    const refresh = (): Promise<unknown> => mutate();
    pagedLists.add(refresh);
    return () => void pagedLists.delete(refresh);
  }, [mutate]);
  return {
    firstPage: data?.[0],
    answers: data ?? [],
    items: pages?.flatMap(({ items }) => items),
    problem: error,
    showMore: pages?.at(-1)?.next ? () => void setSize(pages.length + 1) : undefined,
    loadingMore: !error && size > (data?.length ?? 0),
    refresh: () => mutate(),
  };
}
