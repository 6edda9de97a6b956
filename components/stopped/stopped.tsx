"use client";

import { OctagonX } from "lucide-react";
import Link from "next/link";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { api } from "@/components/api";
import { CsvLink } from "@/components/csv-link";
import { ActDetails } from "@/components/fleet/act-details";
import { FleetFilter } from "@/components/fleet/fleet-filter";
import { InFleet, Mention } from "@/components/fleet/mention";
import { LineageFilter } from "@/components/lineage-filter";
import { explorerLink } from "@/components/review/links";
import { ShowMore } from "@/components/show-more";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/field";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { SkeletonRows } from "@/components/ui/skeleton";
import { usePages } from "@/components/use-pages";
import type { ListedRefusal } from "@/lib/api/schemas/limits";
import { GATE_REFUSALS, refusalName } from "@/lib/contract/refusal-names";
import { counted } from "@/lib/contract/words";
import { StoppedSummary } from "./stopped-summary";

const QUERY = { fleet: parseAsString, lineage: parseAsString, code: parseAsString };

function RefusalRow({ refusal }: { refusal: ListedRefusal }): ReactNode {
  const { action, target, code, count, firstAt, lastAt, lineageId, lineageName, incarnationId, incarnationName } =
    refusal;
  return (
    <li className="flex flex-wrap items-start justify-between gap-x-4 gap-y-1 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
        <InFleet value={refusal.fleetId}>
          <p className="line-clamp-3 font-medium">
            <span className="font-mono text-[0.8125rem]">{action}</span> on <Mention text={target} />
          </p>
          <ActDetails effect={{ ...refusal, summary: null }} />
        </InFleet>
        <p className="text-xs/5 text-muted">
          <Link prefetch={false} href={explorerLink(lineageId, incarnationId)} className="link">
            {incarnationName}
          </Link>
          {incarnationName !== lineageName && ` in ${lineageName}`} · <RelativeTime at={lastAt} />
          {count > 1 && (
            <>
              {` · ${counted(count, "time")}, the first `}
              <RelativeTime at={firstAt} />
            </>
          )}
        </p>
      </div>
      <Badge title={code}>{refusalName(code)}</Badge>
    </li>
  );
}

export function Stopped(): ReactNode {
  const [query, setQuery] = useQueryStates(QUERY);
  const { fleet, lineage, code } = query;
  const pages = usePages("GET /refusals", { query: { ...query, order: "desc", limit: 50, total: true } });
  const { items, problem, refresh } = pages;

  return (
    <>
      <StoppedSummary fleet={fleet} lineage={lineage} />
      <div className="flex flex-col gap-3">
        <div className="flex flex-wrap items-center gap-2">
          <Select
            aria-label="Why"
            value={code ?? ""}
            onChange={({ target }) => setQuery({ code: target.value || null })}
          >
            <option value="">For any reason</option>
            {GATE_REFUSALS.map((one) => (
              <option key={one} value={one}>
                {refusalName(one)}
              </option>
            ))}
          </Select>
          <FleetFilter fleetId={fleet} onClear={() => setQuery({ fleet: null })} />
          <LineageFilter lineageId={lineage} onClear={() => setQuery({ lineage: null })} />
          <span className="flex-1" />
          <CsvLink href={api.address("GET /refusals", { query: { ...query, format: "csv" } })} />
        </div>
        <ProblemNotice problem={problem} onRetry={refresh} />
        {!items && !problem && <SkeletonRows rows={5} />}
        {items && (
          <Card>
            {items.length === 0 ? (
              <EmptyState
                icon={<OctagonX />}
                title={code ? "Nothing was stopped for that reason" : "The gate has stopped nothing"}
              >
                {!code &&
                  "A repeat, an act over a limit and an act without authority are listed here. Limits are set in a policy."}
              </EmptyState>
            ) : (
              <ul aria-label="Stopped acts" className="divide-y">
                {items.map((refusal) => (
                  <RefusalRow key={refusal.id} refusal={refusal} />
                ))}
              </ul>
            )}
          </Card>
        )}
        <ShowMore pages={pages} total={pages.firstPage?.total} />
      </div>
    </>
  );
}
