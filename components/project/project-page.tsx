"use client";

import Link from "next/link";
import { Search } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useId, useMemo } from "react";
import { useFleet } from "@/components/fleet/use-fleet";
import { ShowMore } from "@/components/show-more";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { SkeletonRows } from "@/components/ui/skeleton";
import { usePages } from "@/components/use-pages";
import { withQuery } from "@/components/with-query";
import { only, unique } from "@/lib/contract/lists";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { counted } from "@/lib/contract/words";
import { meetingsOf } from "@/lib/layout/project-timeline";
import { Contributions } from "./contributions";
import { Meetings } from "./meetings";
import { WorkList } from "./session-work";
import { Timeline } from "./timeline";

const SESSIONS_AT_ONCE = 20;

function WorkSearch({
  on,
  known,
  onSearch,
}: {
  on: string | null;
  known: string[];
  onSearch(on: string | null): void;
}): ReactNode {
  const listId = useId();
  return (
    <form
      role="search"
      aria-label="In this project"
      className="flex gap-2"
      action={(form) => onSearch(String(form.get("on")).trim() || null)}
    >
      <Input
        key={on}
        name="on"
        defaultValue={on ?? ""}
        list={listId}
        autoComplete="off"
        aria-label="A file, commit or pull request"
        placeholder="A file, commit or pull request"
        className="w-60"
      />
      <datalist id={listId}>
        {known.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Button type="submit">
        <Search aria-hidden /> <span className="max-sm:sr-only">Find its sessions</span>
      </Button>
    </form>
  );
}

export function ProjectPage({ opening }: { opening: Fleet }): ReactNode {
  const { data: { id, name, counts } = opening } = useFleet(opening.id);
  const [on, setOn] = useQueryState("on", { history: "push" });
  const pages = usePages("GET /fleets/{id}/sessions", {
    params: { id },
    query: { order: "desc", limit: SESSIONS_AT_ONCE },
  });
  const { answers, problem, refresh } = pages;
  const sessions = useMemo(() => answers.flatMap(({ items }) => items), [answers]);
  const meetings = useMemo(() => meetingsOf(sessions), [sessions]);
  const alone = only(sessions);
  const root = sessions[0]?.project?.root;
  const known = unique(sessions.flatMap(({ work }) => work.map((one) => one.name))).filter(Boolean);

  return (
    <Page>
      <PageHeader
        title={name}
        trail={[{ href: "/", label: "Overview" }]}
        description={
          <>
            {counted(counts.conversations, "session")}
            {root && (
              <>
                {" "}
                in <span className="font-mono text-[0.8125rem]">{root}</span>
              </>
            )}
            {counts.openReviews > 0 && (
              <>
                {" · "}
                <Link prefetch={false} href={withQuery("/reviews", { fleet: id })} className="link">
                  {counted(counts.openReviews, "open review")}
                </Link>
              </>
            )}
          </>
        }
        actions={<WorkSearch on={on} known={known} onSearch={setOn} />}
      />
      {on ? (
        <Contributions projectId={id} on={on} />
      ) : (
        <>
          <ProblemNotice problem={problem} onRetry={refresh} />
          {!pages.items && !problem && <SkeletonRows rows={5} />}
          {sessions.length > 0 && (
            <Section title="Sessions" description="The latest first. Long stretches of time are drawn shorter.">
              <Timeline sessions={sessions} meetings={meetings} projectId={id} />
              <ShowMore pages={pages} total={counts.conversations} />
            </Section>
          )}
          {alone && alone.work.length > 0 && (
            <Section title="Its work">
              <WorkList session={alone} projectId={id} />
            </Section>
          )}
          <Meetings meetings={meetings} sessions={sessions} projectId={id} />
        </>
      )}
    </Page>
  );
}
