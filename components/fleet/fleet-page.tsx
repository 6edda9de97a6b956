"use client";

import { Download } from "lucide-react";
import dynamic from "next/dynamic";
import { useQueryStates } from "nuqs";
import { parseAsStringLiteral, parseAsString } from "nuqs/server";
import type { ReactNode } from "react";
import { StoppedSection } from "@/components/stopped/stopped-summary";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { counted } from "@/lib/contract/words";
import { api, useApi } from "../api";
import { NeedsAPerson } from "../overview/needs-a-person";
import { Badge } from "../ui/badge";
import { Page, PageHeader } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";
import { Tabs, TabList, Tab, TabPanel } from "../ui/tabs";
import { capitalise } from "../words";
import { ActivityPage } from "./activity";
import { Scopes, CeilingButton, PausedNotice } from "./ceiling";
import { Conversations } from "./conversations";
import { FleetLog } from "./fleet-log";
import { FleetSettings } from "./fleet-settings";
import { MapSection } from "./map-section";
import { InFleet } from "./mention";
import { useFleet } from "./use-fleet";

const TABS = ["conversations", "policy", "identity", "settings", "log"] as const;
const VIEW = { tab: parseAsStringLiteral(TABS).withDefault("conversations"), about: parseAsString };

const loading = (): ReactNode => <SkeletonRows />;
const PolicyEditor = dynamic(async () => (await import("../policy/policy-editor")).PolicyEditor, { loading });
const IdentityTab = dynamic(async () => (await import("../identity/identity-tab")).IdentityTab, { loading });

function Attention({ fleet }: { fleet: Fleet }): ReactNode {
  const query = { limit: 4, fleet: fleet.id };
  const { data, error, mutate } = useApi(
    "GET /overview",
    { query },
    {
      refreshInterval: 15_000,
      dedupingInterval: 0,
    },
  );
  if (error) return <ProblemNotice problem={error} onRetry={mutate} />;
  return data ? <NeedsAPerson attention={data} fleet={fleet.id} onChanged={mutate} /> : <SkeletonRows rows={2} />;
}

function FleetTabs({ fleet }: { fleet: Fleet }): ReactNode {
  const [{ tab }, setView] = useQueryStates(VIEW);
  const { name, scopes, counts, policyVersion, sponsor } = fleet;
  const logId = fleetLogId(fleet.id);
  const asCsv = { fleet: fleet.id, format: "csv" } as const;
  return (
    <Page>
      <PageHeader
        title={name}
        trail={[{ href: "/", label: "Overview" }]}
        description={
          <>
            <p>
              A fleet of {counted(counts.conversations, "conversation")} · sponsored by {sponsor} · policy v
              {policyVersion} {fleet.archived && <Badge>Archived</Badge>}
            </p>
            {scopes.length > 0 && (
              <p className="mt-1">
                May <Scopes scopes={scopes} />
              </p>
            )}
          </>
        }
        actions={
          <>
            <Menu
              trigger={
                <Button>
                  <Download aria-hidden /> Export
                </Button>
              }
            >
              <MenuItem download href={api.address("GET /effects", { query: asCsv })}>
                Its acts, as CSV
              </MenuItem>
              <MenuItem download href={api.address("GET /commitments", { query: asCsv })}>
                Its promises, as CSV
              </MenuItem>
            </Menu>
            <CeilingButton fleet={fleet} />
          </>
        }
      />
      <PausedNotice fleet={fleet} />
      <Tabs value={tab} onValueChange={(next) => setView({ tab: next as typeof tab })} className="flex flex-col gap-6">
        <TabList aria-label="Views of the fleet">
          {TABS.map((one) => (
            <Tab key={one} value={one}>
              {capitalise(one)}
            </Tab>
          ))}
        </TabList>
        <TabPanel value={tab} tabIndex={-1} className="flex flex-col gap-8 outline-none">
          {tab === "conversations" && (
            <>
              {counts.conversations > 0 && (
                <>
                  <Attention fleet={fleet} />
                  <StoppedSection fleet={fleet.id} />
                  <MapSection fleet={fleet} />
                </>
              )}
              <Conversations fleet={fleet} />
            </>
          )}
          {tab === "policy" && <PolicyEditor logId={logId} />}
          {tab === "identity" && <IdentityTab logId={logId} />}
          {tab === "settings" && <FleetSettings fleet={fleet} />}
          {tab === "log" && <FleetLog fleet={fleet} />}
        </TabPanel>
      </Tabs>
    </Page>
  );
}

export function FleetPage({ opening }: { opening: Fleet }): ReactNode {
  const { data: fleet = opening } = useFleet(opening.id);
  const [{ about }] = useQueryStates(VIEW);
  return (
    <InFleet value={fleet.id}>
      {about ? <ActivityPage key={about} fleet={fleet} about={about} /> : <FleetTabs fleet={fleet} />}
    </InFleet>
  );
}
