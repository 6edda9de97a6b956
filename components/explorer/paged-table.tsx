import { totalInWords } from "@/components/words";
import type { Page } from "@/lib/api/schemas/lineage";
import { mayPass } from "@/lib/client/failure";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Select } from "../ui/field";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";
import { Table, Th } from "../ui/table";
import { capitalise } from "../words";
import { useExplorer } from "./explorer-context";
import { PastLens } from "./lenses";

type PageInput<Status> = {
  params: { id: string };
  query: { order: "asc" | "desc"; status?: Status; limit: number; cursor?: string; asOf: number | null; total: true };
};

type Props<Row, Status> = {
  label: string;
  load(input: PageInput<Status>): Promise<Page<Row>>;
  statuses?: readonly Status[];
  statusName?(status: Status): string;
  headings: string[];
  empty: { title: string; advice: string };
  tools?: ReactNode;
  children(row: Row): ReactNode;
};

const PAGE = 50;

/** One of the lineage's lists at the slider's time, a page at a time. */
export function PagedTable<Row, Status extends string = never>({
  label,
  load,
  statuses,
  statusName = capitalise,
  headings,
  empty,
  tools,
  children,
}: Props<Row, Status>): ReactNode {
  const { lineage, view, setView } = useExplorer();
  const { order, asOf } = view;
  const status = statuses?.find((one) => one === view.status);
  const listing = `${order} ${status} ${asOf}`;
  const [trail, setTrail] = useState<{ listing: string; cursors: string[]; total?: number }>({ listing, cursors: [] });
  const cursors = trail.listing === listing ? trail.cursors : [];

  const input = {
    params: { id: lineage.id },
    query: { order, status, asOf, limit: PAGE, cursor: cursors.at(-1), total: true as const },
  };
  const { data, error, mutate } = useSWR([label, input], () => load(input), { shouldRetryOnError: mayPass });
  const next = data?.next;
  const total = cursors.length === 0 ? data?.total : trail.total;
  const turnTo = (later: string[]): void => setTrail({ listing, cursors: later, total });
  const before = cursors.length * PAGE;

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2">
        {statuses && (
          <Select
            aria-label="Status"
            value={status ?? ""}
            onChange={({ target }) => setView({ status: target.value || null })}
          >
            <option value="">Any status</option>
            {statuses.map((one) => (
              <option key={one} value={one}>
                {statusName(one)}
              </option>
            ))}
          </Select>
        )}

        <Select
          aria-label="Order"
          value={order}
          onChange={({ target }) => setView({ order: target.value === "asc" ? "asc" : "desc" })}
        >
          <option value="desc">Newest first</option>
          <option value="asc">Oldest first</option>
        </Select>

        {asOf === null ? tools : <PastLens />}
        {(next || cursors.length > 0) && (
          <div className="ml-auto flex items-center gap-2 text-xs text-muted">
            {before + 1} to {before + (data?.items.length ?? PAGE)}
            {total !== undefined && ` of ${totalInWords(total)}`}
            <Button
              size="sm"
              disabledReason={cursors.length === 0 && "This is the first page."}
              onClick={() => turnTo(cursors.slice(0, -1))}
            >
              Previous
            </Button>
            <Button
              size="sm"
              disabledReason={!next && "This is the last page."}
              onClick={() => next && turnTo([...cursors, next])}
            >
              Next
            </Button>
          </div>
        )}
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto">
        <ProblemNotice problem={error} onRetry={mutate} className="m-4" />
        {!data && !error && <SkeletonRows className="p-4" />}
        {data?.items.length === 0 && (
          <EmptyState
            title={status ? `None is ${statusName(status).toLowerCase()}` : asOf === null ? empty.title : "None yet"}
          >
            {status
              ? "Choose another status to see the rest."
              : asOf === null
                ? empty.advice
                : "Move the slider to the right."}
          </EmptyState>
        )}
        {data && data.items.length > 0 && (
          <Table label={label} stacked={headings} className="sm:min-w-2xl [&_td]:align-top">
            <thead>
              <tr>
                {headings.map((heading) => (
                  <Th key={heading}>{heading === "Actions" ? <span className="sr-only">{heading}</span> : heading}</Th>
                ))}
              </tr>
            </thead>
            <tbody>{data.items.map(children)}</tbody>
          </Table>
        )}
      </div>
    </div>
  );
}
