import { Notice } from "@/components/ui/notice";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { GovernedByFleet } from "../fleet/membership";
import { InFleet } from "../fleet/mention";
import type { SceneLoader } from "../graph/scene-loader";
import { SidePanel } from "../manifest/side-panel";
import { SkeletonRows } from "../ui/skeleton";
import { Tab, TabList, TabPanel, Tabs } from "../ui/tabs";
import { useExplorer } from "./explorer-context";
import { GraphTab } from "./graph-tab";
import { CommitmentsTab, EffectsTab, IncarnationsTab } from "./list-tabs";
import { TimeSlider } from "./time-slider";
import { TAB_NAMES, TABS, type View } from "./view";

const EDITOR = "mx-auto w-full max-w-6xl p-4 sm:p-6";

const loading = (): ReactNode => <SkeletonRows className="p-4" />;
const LogTab = dynamic(async () => (await import("./log-tab")).LogTab, { loading });
const PolicyEditor = dynamic(async () => (await import("../policy/policy-editor")).PolicyEditor, { loading });
const IdentityTab = dynamic(async () => (await import("../identity/identity-tab")).IdentityTab, { loading });

export function ExplorerTabs({ loader }: { loader: SceneLoader }): ReactNode {
  const { lineage, view, setView } = useExplorer();
  const { tab } = view;
  // A project has a policy for its guarded sessions, but no identity and no page for a target.
  const policyFrom = lineage.governed ? lineage.fleetId : null;
  const fleetId = policyFrom === lineage.project?.id ? null : policyFrom;
  return (
    <InFleet value={fleetId}>
      <Tabs
        value={tab}
        onValueChange={(next) => setView({ tab: next as View["tab"], status: null })}
        className="flex min-h-0 flex-1 flex-col"
      >
        <TabList aria-label="Views of the lineage" className="px-1.5">
          {TABS.map((name) => (
            <Tab key={name} value={name}>
              {TAB_NAMES[name]}
            </Tab>
          ))}
        </TabList>
        <TabPanel value={tab} tabIndex={-1} className="flex min-h-0 flex-1 outline-none max-lg:flex-col">
          <div className="relative flex min-w-0 flex-col lg:flex-1 lg:overflow-y-auto">
            {tab === "graph" && <GraphTab loader={loader} />}
            {tab === "table" && <IncarnationsTab />}
            {tab === "commitments" && <CommitmentsTab />}
            {tab === "effects" && <EffectsTab />}
            {tab === "log" && <LogTab />}
            {tab !== "policy" && tab !== "identity" && <TimeSlider loader={loader} />}
            {(tab === "policy" || tab === "identity") && view.asOf !== null && (
              <Notice className="mx-4 mt-4">
                This is the {tab} as it is today, not at event {view.asOf}. Its earlier versions are listed here.
              </Notice>
            )}
            {tab === "policy" && (
              <div className={EDITOR}>
                {policyFrom ? (
                  <GovernedByFleet fleetId={policyFrom} what="policy" />
                ) : (
                  <PolicyEditor logId={lineage.id} />
                )}
              </div>
            )}
            {tab === "identity" && (
              <div className={EDITOR}>
                <IdentityTab logId={lineage.id} governedBy={fleetId} />
              </div>
            )}
          </div>
          {(tab === "graph" || tab === "table") && <SidePanel />}
        </TabPanel>
      </Tabs>
    </InFleet>
  );
}
