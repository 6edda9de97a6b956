import Link from "next/link";
import type { ReactNode } from "react";
import type { Input } from "@/lib/client/routes";
import type { Incarnation } from "@/lib/contract/schema/manifest";
import { nounFor } from "@/lib/contract/words";
import { useApi } from "../api";
import { useExplorer } from "../explorer/explorer-context";
import { OperationIcon } from "../ui/operation-icon";
import { ProblemNotice } from "../ui/problem-notice";
import { RelativeTime } from "../ui/relative-time";
import { SkeletonRows } from "../ui/skeleton";
import { StatusBadge } from "../ui/status-badge";
import { withQuery } from "../with-query";
import { PanelSection } from "./panel-parts";

const LISTED = 8;
const ROW =
  "-mx-2 flex w-[calc(100%+1rem)] items-start gap-2.5 rounded-md px-2 py-1.5 text-left hover:bg-hover [&>svg]:mt-0.5 [&>svg]:shrink-0";

/** With nothing selected: what waits for a person, and who is live. */
export function LineagePanel(): ReactNode {
  const { lineage, view, setView } = useExplorer();
  const { openCommitments, unconfirmedEffects, openReviews } = lineage.counts;
  const figure = (tab: "commitments" | "effects", value: ReactNode, label: string): ReactNode => (
    <button
      type="button"
      onClick={() => setView({ tab })}
      className="rounded-lg border px-3 py-2 text-left hover:bg-hover"
    >
      <span className="block font-serif text-xl">{value}</span>
      <span className="text-xs text-muted">{label}</span>
    </button>
  );

  return (
    <div>
      <h2 className="sr-only">About this lineage</h2>
      <div>
        {view.asOf !== null && (
          <PanelSection title={`As of event ${view.asOf}`}>
            <p className="text-muted">Select a node for its manifest as it was then. The lists below are of today.</p>
          </PanelSection>
        )}
        {lineage.asked && (
          <PanelSection title="It was asked">
            <q className="line-clamp-6 wrap-anywhere">{lineage.asked}</q>
          </PanelSection>
        )}
        {openReviews > 0 && <OpenReviews />}
        <Live />
        <PanelSection title="Outstanding now">
          <div className="grid grid-cols-2 gap-2">
            {figure(
              "commitments",
              lineage.dutiesRecorded ? openCommitments : "Not recorded",
              nounFor(openCommitments, "Open promise"),
            )}
            {figure("effects", unconfirmedEffects, nounFor(unconfirmedEffects, "Unconfirmed act"))}
          </div>
          <p className="mt-3 text-xs text-muted">
            Select a node for its manifest, or an edge for what carried over. Hold Shift to select several, then compare
            or merge them.
          </p>
        </PanelSection>
      </div>
    </div>
  );
}

function OpenReviews(): ReactNode {
  const { lineage } = useExplorer();
  const { data, error } = useApi("GET /reviews", {
    query: { lineage: lineage.id, status: "open", limit: 5, brief: true },
  });
  return (
    <PanelSection title="Waiting for a person">
      {error ? <ProblemNotice problem={error} /> : !data && <SkeletonRows rows={1} />}
      {data?.items.map(({ id, kind, title, openedAt }) => (
        <Link key={id} href={`/reviews/${id}`} prefetch={false} className={ROW}>
          <OperationIcon operation={kind} className="text-warn" />
          <span className="min-w-0">
            <span className="line-clamp-2 font-medium">{title}</span>
            <RelativeTime at={openedAt} className="text-xs text-muted" />
          </span>
        </Link>
      ))}
      {data?.next && (
        <Link href={withQuery("/reviews", { lineage: lineage.id })} prefetch={false} className="link text-xs">
          All {lineage.counts.openReviews} in the inbox
        </Link>
      )}
    </PanelSection>
  );
}

function Live(): ReactNode {
  const { lineage, setView, show } = useExplorer();
  const newest = (status: Incarnation["status"]): Input<"GET /lineages/{id}/incarnations"> => ({
    params: { id: lineage.id },
    query: { status, order: "desc", limit: LISTED },
  });
  const active = useApi("GET /lineages/{id}/incarnations", newest("active"));
  const quarantined = useApi(
    "GET /lineages/{id}/incarnations",
    lineage.counts.quarantined > 0 ? newest("quarantined") : null,
  );
  const live = active.data && [...(quarantined.data?.items ?? []), ...active.data.items];

  return (
    <PanelSection title={lineage.quiet ? "Quiet" : "Live now"}>
      {lineage.quiet && lineage.lastRecordAt && (
        <p className="text-xs/5 text-muted">
          Its last record was <RelativeTime at={lineage.lastRecordAt} />.
        </p>
      )}
      {active.error ? <ProblemNotice problem={active.error} /> : !live && <SkeletonRows rows={2} />}
      {live?.length === 0 && <p className="text-muted">Every branch has ended.</p>}
      {live?.map(({ id, name, operation, status, role }) => (
        <button key={id} type="button" onClick={() => show(id)} className={ROW}>
          <OperationIcon operation={operation} className="text-muted" />
          <span className="min-w-0 flex-1 truncate">{name}</span>
          {status === "quarantined" ? (
            <StatusBadge status={status} />
          ) : (
            <span className="max-w-24 truncate text-xs/5 text-faint">{role}</span>
          )}
        </button>
      ))}
      {active.data?.next && (
        <button type="button" onClick={() => setView({ tab: "table" })} className="link text-xs">
          More in the table
        </button>
      )}
    </PanelSection>
  );
}
