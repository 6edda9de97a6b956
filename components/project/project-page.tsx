"use client";

import dynamic from "next/dynamic";
import Link from "next/link";
import { useQueryState } from "nuqs";
import { parseAsStringLiteral } from "nuqs/server";
import { type ReactNode, useMemo } from "react";
import { CeilingButton, PausedNotice } from "@/components/fleet/ceiling";
import { FleetLog } from "@/components/fleet/fleet-log";
import { useFleet } from "@/components/fleet/use-fleet";
import { ShowMore } from "@/components/show-more";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { usePages } from "@/components/use-pages";
import { withQuery } from "@/components/with-query";
import { capitalise } from "@/components/words";
import { only, unique } from "@/lib/contract/lists";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { counted } from "@/lib/contract/words";
import { meetingsOf } from "@/lib/layout/project-timeline";
import { Contributions } from "./contributions";
import { Guard, WhomItBinds } from "./guard";
import { Meetings } from "./meetings";
import { WorkList } from "./session-work";
import { Timeline } from "./timeline";
import { WorkSearch } from "./work-search";

const SESSIONS_AT_ONCE = 20;
const TABS = ["sessions", "guard", "policy", "log"] as const;

const PolicyEditor = dynamic(async () => (await import("../policy/policy-editor")).PolicyEditor, {
  loading: () => <SkeletonRows />,
});

export function ProjectPage({ opening }: { opening: Fleet }): ReactNode {
  const { data: project = opening } = useFleet(opening.id);
  const { id, name, counts, scopes } = project;
  const [on, setOn] = useQueryState("on", { history: "push" });
  const [tab, setTab] = useQueryState("tab", parseAsStringLiteral(TABS).withDefault("sessions"));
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
  const canPause = scopes.length === 0 || sessions.some(({ governed }) => governed);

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
        actions={
          <>
            <WorkSearch on={on} known={known} onSearch={setOn} />
            {canPause && <CeilingButton fleet={project} />}
          </>
        }
      />
      <PausedNotice fleet={project} />
      {on ? (
        <Contributions projectId={id} on={on} />
      ) : (
        <Tabs value={tab} onValueChange={(next) => setTab(next as typeof tab)} className="flex flex-col gap-6">
          <TabList aria-label="Views of the project">
            {TABS.map((one) => (
              <Tab key={one} value={one}>
                {capitalise(one)}
              </Tab>
            ))}
          </TabList>
          <TabPanel value={tab} tabIndex={-1} className="flex flex-col gap-8 outline-none">
            <ProblemNotice problem={problem} onRetry={refresh} />
            {(tab === "guard" || tab === "policy") && sessions.length > 0 && <WhomItBinds sessions={sessions} />}
            {tab === "guard" && <Guard project={project} />}
            {tab === "policy" && <PolicyEditor logId={fleetLogId(id)} />}
            {tab === "log" && <FleetLog fleet={project} />}
            {tab === "sessions" && (
              <>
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
          </TabPanel>
        </Tabs>
      )}
    </Page>
  );
}
