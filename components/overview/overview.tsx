"use client";

import { Plug, Upload, Waypoints } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { useApi } from "../api";
import { LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { Page, PageHeader } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";
import { usePages } from "../use-pages";
import { DemoTour } from "./demo-tour";
import { FleetList } from "./fleet-list";
import { LineageList } from "./lineage-list";
import { NeedsAPerson } from "./needs-a-person";
import { ProjectList } from "./project-list";

const QUERY = { label: parseAsString, source: parseAsString };
const FRESH = { refreshInterval: 15_000, dedupingInterval: 0 };

function WaysIn({ leading }: { leading?: boolean }): ReactNode {
  return (
    <>
      <LinkButton href="/import" variant={leading ? "primary" : "secondary"}>
        <Upload aria-hidden /> Import history
      </LinkButton>
      <LinkButton href="/connect">
        <Plug aria-hidden /> Connect an agent
      </LinkButton>
    </>
  );
}

export function Overview(): ReactNode {
  const [filter, setFilter] = useQueryStates(QUERY);
  const attention = useApi("GET /overview", { query: { limit: 4 } }, FRESH);
  const choices = useApi("GET /overview/filters", {}, FRESH);
  const fleets = usePages("GET /fleets", { query: { limit: 10, observed: false } });
  const [mostProjects, setMostProjects] = useState(10);
  const projects = useApi("GET /projects", { query: { limit: mostProjects } }, { ...FRESH, keepPreviousData: true });
  // A fleet stands for its conversations, unless a filter asks for some of them.
  const standalone = !filter.label && !filter.source;
  const lineages = usePages("GET /lineages", {
    query: { ...filter, standalone, sort: "activity", order: "desc", limit: 10 },
  });

  const sources = choices.data?.sources;
  const problem = attention.error ?? choices.error ?? lineages.problem ?? fleets.problem ?? projects.error;
  const isEmpty = sources?.length === 0 && fleets.items?.length === 0;
  const demo = sources?.join() === "demo" ? lineages.items?.[0] : undefined;

  function refresh(): void {
    void attention.mutate();
    void choices.mutate();
    lineages.refresh();
    fleets.refresh();
    void projects.mutate();
  }

  function content(): ReactNode {
    if (!attention.data || !choices.data || !((lineages.items && fleets.items && projects.data) || problem))
      return !problem && <SkeletonRows rows={6} />;
    if (isEmpty) {
      return (
        <Card>
          <EmptyState icon={<Waypoints />} title="No lineages yet" actions={<WaysIn leading />}>
            A lineage is one agent and all that descends from it: its forks, resets, handoffs and merges. Import the
            transcripts that your agents have already written, or connect one that is running.
          </EmptyState>
        </Card>
      );
    }
    return (
      <>
        {demo && <DemoTour lineage={demo} reviews={attention.data.reviews.items} />}
        <NeedsAPerson attention={attention.data} onChanged={refresh} />
        <FleetList fleets={fleets} />
        <ProjectList
          projects={projects.data?.items ?? []}
          onMore={
            projects.data?.more && mostProjects < 500
              ? () => setMostProjects(Math.min(5 * mostProjects, 500))
              : undefined
          }
        />
        {!(standalone && lineages.items?.length === 0) && (
          <LineageList lineages={lineages} choices={choices.data} filter={filter} onFilter={setFilter} />
        )}
      </>
    );
  }

  return (
    <Page>
      <PageHeader title="Overview" actions={!isEmpty && <WaysIn />} />
      <ProblemNotice problem={problem} onRetry={refresh} />
      {content()}
    </Page>
  );
}
