import type { ReactNode } from "react";
import { CeilingRow } from "@/components/fleet/ceiling";
import { StoppedSection } from "@/components/stopped/stopped-summary";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import type { ProjectSession } from "@/lib/api/schemas/projects";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { counted } from "@/lib/contract/words";

/** A project's rules hold only where the hooks ask, so each screen of rules says for whom that is. */
export function WhomItBinds({ sessions }: { sessions: ProjectSession[] }): ReactNode {
  const watched = sessions.filter(({ governed }) => !governed).length;
  if (watched === 0) return null;
  const title =
    watched < sessions.length
      ? `${watched} of the latest ${counted(sessions.length, "session")} ${watched === 1 ? "is" : "are"} only watched`
      : `The latest ${watched === 1 ? "session is" : "sessions are"} only watched`;
  const connect = (
    <LinkButton size="sm" href="/connect?with=claude-code">
      Connect an agent
    </LinkButton>
  );
  return (
    <Notice tone="neutral" title={title} actions={connect}>
      Pausing, the ceiling and the policy stop a session only if its agent was connected with{" "}
      <code className="whitespace-nowrap">--enforce</code>.
    </Notice>
  );
}

export function Guard({ project }: { project: Fleet }): ReactNode {
  return (
    <>
      <Card>
        <ul>
          <CeilingRow fleet={project} />
        </ul>
      </Card>
      <StoppedSection fleet={project.id} />
    </>
  );
}
