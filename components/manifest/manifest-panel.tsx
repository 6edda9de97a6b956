import { ArrowDownToDot, ArrowUpFromDot, GitCompareArrows } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { isQuiet } from "@/lib/contract/projects/quiet";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { missedPreamble } from "@/lib/layout/captions";
import { LOOKS } from "@/lib/layout/operation-looks";
import { durationOf } from "@/lib/layout/timing";
import { useApi } from "../api";
import { useExplorer } from "../explorer/explorer-context";
import { IncarnationLinks } from "../explorer/incarnation-link";
import type { View } from "../explorer/view";
import { HandoffDocument } from "../identity/handoff-document";
import { IncarnationActions } from "../review/incarnation-actions";
import { explorerLink } from "../review/links";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { RelativeTime } from "../ui/relative-time";
import { StatusBadge } from "../ui/status-badge";
import { Tab, TabList, TabPanel, Tabs } from "../ui/tabs";
import { Did } from "./acts";
import { isAtRest } from "./at-rest";
import { Tags } from "./entry";
import { firstPart } from "./first-part";
import { May, Owes, Prefers } from "./ledgers";
import { PanelHeader, PanelPending } from "./panel-parts";
import { Particulars } from "./particulars";
import { QuarantineNotice } from "./quarantine-notice";

export function ManifestPanel({ id }: { id: string }): ReactNode {
  const { lineage, view } = useExplorer();
  const { data, error, mutate } = useApi(
    "GET /incarnations/{id}",
    { params: { id }, query: { asOf: view.asOf } },
    {
      keepPreviousData: true,
    },
  );
  if (view.asOf !== null && error?.code === "not-found") {
    return (
      <PanelHeader title="Not there yet">
        <p className="text-muted">This incarnation began after event {view.asOf}. Move the slider to the right.</p>
      </PanelHeader>
    );
  }
  if (error || data?.id !== id) return <PanelPending problem={error} onRetry={mutate} />;
  if (data.lineageId !== lineage.id) {
    return (
      <PanelHeader title="In another lineage">
        <Link href={explorerLink(data.lineageId, id)} className="link">
          Open {data.name} there
        </Link>
      </PanelHeader>
    );
  }
  return (
    <>
      <Heading manifest={data} />
      <Parts key={id} manifest={data} />
    </>
  );
}

function Parts({ manifest }: { manifest: Manifest }): ReactNode {
  const { view, setView } = useExplorer();
  // Chosen once, so that settling the last promise does not turn the page.
  const [first] = useState(() => firstPart(manifest));
  const part = view.part ?? first;
  const hasEnded = manifest.endedAt !== null;

  return (
    <Tabs value={part} onValueChange={(chosen) => setView({ part: chosen as View["part"] })}>
      <TabList aria-label="Manifest" className="justify-between gap-0! px-2.5 *:gap-1! *:px-1.5!">
        <Tab
          value="owes"
          count={isAtRest(manifest) ? 0 : manifest.dutiesRecorded ? manifest.commitments.length : undefined}
        >
          Owes
        </Tab>
        <Tab value="prefers" count={manifest.preferences.length}>
          Prefers
        </Tab>
        <Tab value="may">May</Tab>
        <Tab value="did">Did</Tab>
        <Tab value="handoff">Handoff</Tab>
        <Tab value="about">About</Tab>
      </TabList>
      <TabPanel value={part} className="-outline-offset-2">
        {part === "owes" && <Owes manifest={manifest} hasEnded={hasEnded} />}
        {part === "prefers" && <Prefers manifest={manifest} />}
        {part === "may" && <May manifest={manifest} />}
        {part === "did" && <Did manifest={manifest} />}
        {part === "handoff" && (
          <div className="p-4">
            <HandoffDocument manifest={manifest} />
          </div>
        )}
        {part === "about" && <Particulars manifest={manifest} />}
      </TabPanel>
    </Tabs>
  );
}

function Heading({ manifest }: { manifest: Manifest }): ReactNode {
  const { lineage, view, setView, setPicking } = useExplorer();
  const { id, name, status, role, operation, parents, inferred, createdAt, endedAt, returnedTo } = manifest;
  const focusButton = (kind: "ancestors" | "descendants", label: string, icon: ReactNode): ReactNode => {
    const pressed = view.focus === `${kind}:${id}`;
    const toggle = (): void =>
      setView({ tab: "graph", focus: pressed ? null : `${kind}:${id}`, trace: null, scope: null });
    return (
      <Button
        variant="ghost"
        size="sm"
        aria-pressed={pressed}
        className="aria-pressed:bg-accent-soft aria-pressed:text-accent"
        onClick={toggle}
      >
        {icon} {label}
      </Button>
    );
  };

  return (
    <PanelHeader title={name}>
      <Tags>
        {status === "active" &&
        view.asOf === null &&
        isQuiet(manifest.lastRecordAt ?? lineage.lastRecordAt, new Date().toISOString()) ? (
          <Badge>Quiet</Badge>
        ) : (
          <StatusBadge status={status} />
        )}
        {role && <Badge>Role: {role}</Badge>}
        {inferred && <Badge tone="info">Link inferred by the importer</Badge>}
      </Tags>
      <p className="text-xs text-muted">
        {LOOKS[operation].origin} <IncarnationLinks ids={parents} />
        {parents.length > 0 && ", "}
        <RelativeTime at={createdAt} />.{" "}
        <button type="button" className="link" onClick={() => setView({ edge: id, node: null })}>
          What carried over?
        </button>
        {returnedTo && endedAt && (
          <span className="mt-1 block">
            Returned to <IncarnationLinks ids={[returnedTo]} /> after {durationOf(createdAt, endedAt)}.
          </span>
        )}
        {endedAt && (
          <span className="mt-1 block">
            Shown as it was when it ended, <RelativeTime at={endedAt} />.
          </span>
        )}
      </p>
      <QuarantineNotice manifest={manifest} />
      {missedPreamble(manifest, manifest.identityVersion !== null) && (
        <Notice
          tone="warn"
          title={endedAt ? "It never received its preamble" : "It has not received its preamble"}
          className="text-xs"
        >
          This lineage has an identity, and Stemma has no record that this session was given it. It counts as given once
          the agent asks for it, through the SDK, MCP or a hook.
        </Notice>
      )}
      {view.asOf === null && (
        <div className="pt-1">
          <IncarnationActions manifest={manifest} />
        </div>
      )}
      <div className="-mx-2.5 -mb-1.5 flex flex-wrap">
        {focusButton("ancestors", "Ancestors", <ArrowUpFromDot aria-hidden />)}
        {focusButton("descendants", "Descendants", <ArrowDownToDot aria-hidden />)}
        <Button variant="ghost" size="sm" onClick={() => setPicking(true)}>
          <GitCompareArrows aria-hidden /> Compare
        </Button>
      </div>
    </PanelHeader>
  );
}
