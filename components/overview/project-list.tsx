"use client";

import type { ReactNode } from "react";
import { fleetLink } from "@/components/fleet/links";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import type { ProjectSummary } from "@/lib/api/schemas/projects";
import { Figure } from "./lineage-row";
import { SummaryRow } from "./summary-row";

function ProjectRow({
  project: { id, name, root, latest, counts, lastRecordAt },
}: {
  project: ProjectSummary;
}): ReactNode {
  return (
    <SummaryRow
      href={fleetLink(id)}
      name={name}
      details={
        <>
          <span className="font-mono wrap-anywhere">{root}</span>
          <span className="max-w-80 truncate">Latest: {latest}</span>
        </>
      }
    >
      <Figure name="Sessions">{counts.conversations.toLocaleString("en-GB")}</Figure>
      <Figure name="Open reviews">{counts.openReviews.toLocaleString("en-GB")}</Figure>
      <Figure name="Last record">
        <RelativeTime at={lastRecordAt} />
      </Figure>
    </SummaryRow>
  );
}

export function ProjectList({ projects, onMore }: { projects: ProjectSummary[]; onMore?: () => void }): ReactNode {
  if (projects.length === 0) return null;
  return (
    <Section title="Projects">
      <Card>
        <ul aria-label="Projects" className="divide-y">
          {projects.map((project) => (
            <ProjectRow key={project.id} project={project} />
          ))}
        </ul>
      </Card>
      {onMore && (
        <Button className="self-center" onClick={onMore}>
          Show more projects
        </Button>
      )}
    </Section>
  );
}
