import Link from "next/link";
import type { ReactNode } from "react";
import type { Origin } from "@/lib/api/schemas/origin";
import type { Fact } from "@/lib/contract/schema/plan";
import { useApi } from "../api";
import { useExplorer } from "../explorer/explorer-context";
import { IncarnationLinks } from "../explorer/incarnation-link";
import { recordLink } from "../review/links";
import { Badge, type Tone } from "../ui/badge";
import { RelativeTime } from "../ui/relative-time";
import { StatusBadge } from "../ui/status-badge";
import { capitalise } from "../words";
import { PanelHeader, PanelPending, PanelSection } from "./panel-parts";

const CONTINUITIES = {
  content: "The same content",
  runtime: "The same process goes on",
  causal: "It descends from its parents",
  principal: "The same branch",
  normative: "Every duty still has a debtor",
} as const;

const TONES: Record<Fact["disposition"], Tone> = {
  inherited: "neutral",
  transformed: "info",
  assigned: "accent",
  suspended: "warn",
  rejected: "danger",
};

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
                <StatusBadge status={continuity[name]} />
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
  // Facts name things by id. The manifests on both sides of the edge have their words.
  const [parent] = origin.parents;
  const before = useApi(
    "GET /incarnations/{id}",
    parent ? { params: { id: parent }, query: { asOf: origin.seq - 1 } } : null,
  );
  const after = useApi("GET /incarnations/{id}", { params: { id: child }, query: { asOf: origin.seq } });
  const words = new Map<string, string>();
  for (const manifest of [before.data, after.data]) {
    for (const { id, terms } of manifest?.commitments ?? []) words.set(`commitment ${id}`, terms);
    for (const { key, action, target } of manifest?.effects ?? []) words.set(`effect ${key}`, `${action}: ${target}`);
  }

  return (
    <ul className="space-y-3">
      {origin.facts.map(({ kind, ref, disposition, because }, index) => (
        <li key={index}>
          <p className="flex items-start justify-between gap-2">
            <span className="line-clamp-3 font-medium">
              {kind === "authority" ? "A grant" : (words.get(`${kind} ${ref}`) ?? ref)}
            </span>
            <Badge tone={TONES[disposition]}>{capitalise(disposition)}</Badge>
          </p>
          <p className="text-xs text-muted">
            {capitalise(kind)}. {because}
          </p>
        </li>
      ))}
    </ul>
  );
}
