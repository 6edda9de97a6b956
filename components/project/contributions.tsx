"use client";

import { SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { fleetLink } from "@/components/fleet/links";
import { sourceName } from "@/components/overview/source-name";
import { explorerLink } from "@/components/review/links";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/page";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { SkeletonRows } from "@/components/ui/skeleton";
import { usePages } from "@/components/use-pages";
import type { Contribution } from "@/lib/api/schemas/projects";
import { groupBy, type NonEmpty } from "@/lib/contract/lists";
import type { Work } from "@/lib/contract/work";

const VERBS: Record<Work["kind"], string> = {
  file: "Changed it",
  commit: "Made it",
  "pull-request": "Worked on it",
  push: "Pushed it",
  merge: "Merged it",
};

function Contributor({ acts }: { acts: NonEmpty<Contribution> }): ReactNode {
  const [{ lineageId, lineageName, incarnationId, incarnationName, source, asked, work, action }] = acts;
  const times = work.kind === "commit" ? 1 : acts.length;
  return (
    <li className="flex flex-col gap-0.5 px-4 py-3 wrap-anywhere">
      <p>
        <Link prefetch={false} href={explorerLink(lineageId, incarnationId)} className="link font-medium">
          {incarnationName}
        </Link>
        {incarnationName !== lineageName && <span className="text-muted"> in {lineageName}</span>}
      </p>
      {asked ? (
        <q className="whitespace-pre-wrap">{asked}</q>
      ) : (
        <p className="text-muted">Its request is not on record.</p>
      )}
      <p className="text-xs/5 text-muted">
        {action === "file.delete" ? "Deleted it" : VERBS[work.kind]}
        {times > 1 && ` ${times} times, last`} <RelativeTime at={work.at} /> · {sourceName(source)}
      </p>
    </li>
  );
}

/** The sessions behind one file, commit, branch or pull request, latest first. */
export function Contributions({ projectId, on }: { projectId: string; on: string }): ReactNode {
  const pages = usePages(
    "GET /fleets/{id}/work",
    { params: { id: projectId }, query: { on, order: "desc", limit: 200 } },
    { keepPreviousData: false },
  );
  const { items, problem, refresh } = pages;
  const sessions = [...groupBy(items ?? [], ({ sessionId }) => sessionId)];
  const work = items?.[0]?.work;

  return (
    <Section
      title={
        <>
          The sessions behind <span className="font-mono">{work?.name ?? on}</span>
        </>
      }
      description={items?.find((one) => one.work.title)?.work.title}
      actions={
        <>
          {work?.url && (
            <a href={work.url} target="_blank" rel="noreferrer" className="link">
              Open it at {new URL(work.url).host}
            </a>
          )}
          <LinkButton size="sm" href={fleetLink(projectId)}>
            All sessions
          </LinkButton>
        </>
      }
    >
      <ProblemNotice problem={problem} onRetry={refresh} />
      {!items && !problem && <SkeletonRows rows={3} />}
      {items && (
        <Card>
          {sessions.length === 0 ? (
            <EmptyState icon={<SearchX />} title="No session is on record for it">
              Give a file’s whole path from the project’s folder, seven or more digits of a commit, or a pull request’s
              number. A file that only a shell command changed is not found.
            </EmptyState>
          ) : (
            <ul aria-label="Sessions behind it" className="divide-y">
              {sessions.map(([id, acts]) => (
                <Contributor key={id} acts={acts} />
              ))}
            </ul>
          )}
        </Card>
      )}
      {pages.showMore && (
        <Button className="self-center" busy={pages.loadingMore} onClick={pages.showMore}>
          Show earlier ones
        </Button>
      )}
    </Section>
  );
}
