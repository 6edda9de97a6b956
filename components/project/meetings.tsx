"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/page";
import { listOf } from "@/components/words";
import type { ProjectSession } from "@/lib/api/schemas/projects";
import { clipped, counted } from "@/lib/contract/words";
import type { Meeting } from "@/lib/layout/project-timeline";
import { WorkLink } from "./work-link";

const LISTED = 8;

type Props = { meetings: Meeting[]; sessions: ProjectSession[]; projectId: string };

export function Meetings({ meetings, sessions, projectId }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const names = new Map(sessions.map(({ id, name }) => [id, name]));
  if (sessions.length < 2) return null;
  return (
    <Section
      title="Where their work met"
      description={
        meetings.length === 0
          ? "These sessions have no file, branch, commit or pull request in common."
          : `Among the ${counted(sessions.length, "session")} above.`
      }
    >
      {meetings.length > 0 && (
        <Card>
          <ul aria-label="Shared work" className="divide-y">
            {meetings.slice(0, showsAll ? undefined : LISTED).map((meeting) => (
              <li
                key={`${meeting.kind} ${meeting.name}`}
                className="grid gap-x-6 px-4 py-2 md:grid-cols-[minmax(0,5fr)_minmax(0,6fr)]"
              >
                <WorkLink projectId={projectId} thing={meeting} />
                <span className="wrap-anywhere text-muted">
                  {listOf(
                    meeting.touches.map(({ id }) => `“${clipped(names.get(id) ?? "", 40)}”`),
                    3,
                  )}
                </span>
              </li>
            ))}
          </ul>
        </Card>
      )}
      {!showsAll && meetings.length > LISTED && (
        <Button className="self-center" onClick={() => setShowsAll(true)}>
          Show all {meetings.length}
        </Button>
      )}
    </Section>
  );
}
