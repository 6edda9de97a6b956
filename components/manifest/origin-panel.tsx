import Link from "next/link";
import type { ReactNode } from "react";
import type { Origin } from "@/lib/api/schemas/origin";
import { useApi } from "../api";
import { useExplorer } from "../explorer/explorer-context";
import { IncarnationLinks } from "../explorer/incarnation-link";
import { Fates } from "../review/fates";
import { useManifests, MOST_DRAWN } from "../review/form/use-manifests";
import { recordLink } from "../review/links";
import { RelativeTime } from "../ui/relative-time";
import { ContinuityBadge } from "../ui/status-badge";
import { capitalise } from "../words";
import { PanelHeader, PanelPending, PanelSection } from "./panel-parts";

const CONTINUITIES = {
  content: "The same content",
  runtime: "The same process goes on",
  causal: "It descends from its parents",
  principal: "The same branch",
  normative: "Every promise still has an owner",
} as const;

/** An edge: the operation that made `id`, with what it kept and what became of each fact. */
export function OriginPanel({ id }: { id: string }): ReactNode {
  const { lineage } = useExplorer();
  const { data: origin, error, mutate } = useApi("GET /incarnations/{id}/origin", { params: { id } });
  if (!origin) return <PanelPending problem={error} onRetry={mutate} />;
  const { operation, reclassifiedFrom, parents, children, by, at, reason, reviewId, continuity, facts } = origin;

  return (
    <>
      <PanelHeader title={capitalise(operation)}>
        <p className="text-xs text-muted">
          {parents.length > 0 ? "From " : ""}
          <IncarnationLinks ids={parents} />
          {parents.length > 0 ? " to " : "Of "}
          <IncarnationLinks ids={children} />. By {by.name}, <RelativeTime at={at} />, under policy v
          {origin.policyVersion}.{reclassifiedFrom && ` It was asked for as “${reclassifiedFrom}”.`}
        </p>
        {reason && <p className="border-l-2 border-line-strong pl-2.5 wrap-anywhere">{reason}</p>}
        {operation !== "activate" && (
          <Link
            href={reviewId ? `/reviews/${reviewId}` : recordLink({ id, lineageId: lineage.id, operation })}
            prefetch={false}
            className="link text-xs"
          >
            {reviewId ? "The review that decided it" : "The full record"}
          </Link>
        )}
      </PanelHeader>
      <PanelSection title="Continuity">
        <dl className="space-y-2">
          {(Object.keys(CONTINUITIES) as (keyof typeof CONTINUITIES)[]).map((name) => (
            <div key={name} className="flex items-center justify-between gap-2">
              <dt>
                {capitalise(name)} <span className="block text-xs text-muted">{CONTINUITIES[name]}</span>
              </dt>
              <dd className="flex shrink-0">
                <ContinuityBadge of={name} held={continuity[name]} />
              </dd>
            </div>
          ))}
        </dl>
        <p className="mt-3 text-xs text-faint">Phenomenal continuity is not assessed.</p>
      </PanelSection>
      <PanelSection title="Facts">
        {facts.length > 0 ? (
          <Facts child={id} origin={origin} />
        ) : (
          <p className="text-muted">There was nothing to carry over.</p>
        )}
      </PanelSection>
    </>
  );
}

function Facts({ child, origin }: { child: string; origin: Origin }): ReactNode {
  const before = useManifests(origin.parents.slice(0, MOST_DRAWN), origin.seq - 1).data ?? [];
  const after = useManifests([child], origin.seq).data ?? [];
  return <Fates origin={origin} manifests={[...before, ...after]} rowClass="py-2 first:pt-0" />;
}
