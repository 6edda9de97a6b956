import useSWRInfinite from "swr/infinite";
import type { Page } from "@/lib/api/schemas/lineage";
import { api, type ApiProblem, mayPass, withQuery } from "./api";

export type Pages<Item> = {
  /** Undefined until the first page has come. While a new query loads, these are the last one's. */
  items: Item[] | undefined;
  problem: ApiProblem | undefined;
  /** Undefined when there is no more. */
  showMore: (() => void) | undefined;
  loadingMore: boolean;
  refresh: () => void;
};

/** A list of the API that grows a page at a time, and is kept fresh. */
export function usePages<Item>(path: string, query: Parameters<typeof withQuery>[1]): Pages<Item> {
  const { data, error, mutate, size, setSize } = useSWRInfinite<Page<Item>, ApiProblem>(
    (_, previous: Page<Item> | null) =>
      previous?.next === null ? null : withQuery(path, { ...query, cursor: previous?.next }),
    (page: string) => api<Page<Item>>(page),
    {
      refreshInterval: 15_000,
      revalidateAll: true,
      keepPreviousData: true,
      dedupingInterval: 0,
      shouldRetryOnError: mayPass,
    },
  );
  return {
    items: data?.flatMap(({ items }) => items),
    problem: error,
    showMore: data?.at(-1)?.next ? () => void setSize(data.length + 1) : undefined,
    loadingMore: !error && size > (data?.length ?? 0),
    refresh: () => void mutate(),
  };
}
