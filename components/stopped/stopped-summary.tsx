"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api";
import { LinkButton } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { withQuery } from "@/components/with-query";
import { Card } from "@/components/ui/card";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { SkeletonRows } from "@/components/ui/skeleton";
import { showAmount } from "@/lib/contract/amounts";
import { counted } from "@/lib/contract/words";
import { StoppedPlot } from "./stopped-plot";

type Props = { fleet?: string | null; lineage?: string | null };

/** How much the gate has stopped in 30 days, beside its plot. */
export function StoppedSummary(where: Props): ReactNode {
  const { data, error, mutate } = useApi("GET /refusals/summary", { query: where }, { refreshInterval: 15_000 });
  if (error) return <ProblemNotice problem={error} onRetry={mutate} />;
  if (!data) return <SkeletonRows rows={2} />;
  const { acts, times, amounts, days } = data;
  if (acts === 0) return <p className="text-muted">No act was stopped for the first time in the last 30 days.</p>;

  return (
    <Card className="grid items-center gap-x-8 gap-y-4 p-4 sm:grid-cols-[15rem_minmax(0,1fr)]">
      <div className="wrap-anywhere">
        {(amounts.length > 0 ? amounts.map(showAmount) : [counted(acts, "act")]).map((figure) => (
          <p key={figure} className="text-2xl font-semibold tracking-tight tabular-nums">
            {figure}
          </p>
        ))}
        <p className="text-muted">
          {amounts.length > 0 && `in ${counted(acts, "act")}, `}stopped in the last 30 days
          {times > acts && `, and asked for ${counted(times, "time")}`}
        </p>
        <p className="mt-1 text-xs text-faint">An act that went ahead later still counts.</p>
      </div>
      <StoppedPlot days={days} />
    </Card>
  );
}

export function StoppedSection({ fleet }: { fleet: string }): ReactNode {
  const list = (
    <LinkButton size="sm" href={withQuery("/stopped", { fleet })}>
      List them
    </LinkButton>
  );
  return (
    <Section title="What the gate stopped" actions={list}>
      <StoppedSummary fleet={fleet} />
    </Section>
  );
}
