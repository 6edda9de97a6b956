"use client";

import type { ReactNode } from "react";
import type { Manifest } from "@/lib/contract/schema/manifest";
import type { Fact } from "@/lib/contract/schema/plan";
import { useApi } from "../api";
import { Badge } from "../ui/badge";
import { LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { Notice } from "../ui/notice";
import { Section } from "../ui/page";
import { RelativeTime } from "../ui/relative-time";
import { capitalise, listOf } from "../words";
import { Diagram } from "./form/diagram-section";
import { FormColumns, FormPage, LiveHeader } from "./form/form-layout";
import { May, Owes, Prefers } from "./form/holdings";
import { neighbourhoodDiagram } from "./form/neighbourhood";
import { partiesOf, type Party } from "./form/party";
import { PreviewGraph } from "./form/preview-graph";
import { useBranchColours } from "./form/use-branch-colours";
import { MOST_DRAWN, useManifests } from "./form/use-manifests";
import { explorerLink } from "./links";
import { LoadingForm } from "./loading-form";
import { shortName } from "./names";

const MOST_FACTS = 100;

function Facts({ facts, manifests }: { facts: Fact[]; manifests: Manifest[] }): ReactNode {
  const terms = new Map(manifests.flatMap(({ commitments }) => commitments.map(({ id, terms }) => [id, terms])));
  function label({ kind, ref }: Fact): string {
    if (kind === "commitment") return terms.get(ref) ?? ref;
    if (kind !== "authority") return `${capitalise(kind)} ${ref}`;
    const holder = manifests.find(({ principal, authority }) => principal === ref || authority.grantId === ref);
    return holder ? `The grant of ${holder.name}` : "Authority";
  }

  if (facts.length === 0) return null;
  return (
    <Section
      title="What became of each thing"
      description={facts.length > MOST_FACTS && `The first ${MOST_FACTS} of ${facts.length}.`}
    >
      <Card className="divide-y">
        {facts.slice(0, MOST_FACTS).map((fact, index) => (
          <div key={index} className="flex items-start gap-3 px-4 py-2.5">
            <p className="min-w-0 flex-1 font-medium wrap-anywhere">
              {label(fact)}
              <span className="block text-xs font-normal text-muted">{fact.because}</span>
            </p>
            <Badge tone={fact.disposition === "inherited" ? "neutral" : "accent"}>{capitalise(fact.disposition)}</Badge>
          </div>
        ))}
      </Card>
    </Section>
  );
}

/** What a form becomes once its operation is recorded without a review. It is read from the log, so it never changes. */
export function OperationRecord({ lineageId, childId }: { lineageId: string; childId: string }): ReactNode {
  const { data: origin, error, mutate } = useApi("GET /incarnations/{id}/origin", { params: { id: childId } });
  const before = useManifests(origin?.parents.slice(0, MOST_DRAWN) ?? [], origin && origin.seq - 1);
  const after = useManifests(origin?.children.slice(0, MOST_DRAWN) ?? [], origin?.seq);
  const [parents, children] = [before.data, after.data];
  const colourOf = useBranchColours(
    lineageId,
    [...(parents ?? []), ...(children ?? [])].map(({ id }) => id),
  );
  if (!origin || !parents || !children) {
    return (
      <LoadingForm
        problem={error ?? before.error ?? after.error}
        onRetry={() => [mutate, before.mutate, after.mutate].forEach((reload) => reload())}
        back={{ href: explorerLink(lineageId), label: "Back to the explorer" }}
      />
    );
  }

  const { operation, by, at, reason, seq } = origin;
  const isMerge = operation === "merge";
  const coloured = partiesOf(isMerge ? parents : children, colourOf);
  const plain = ({ id, name }: Manifest): Party => ({ id, name, colour: colourOf(id) });
  const diagram = neighbourhoodDiagram({
    plan: { operation, children, findings: [] },
    parents,
    ancestors: [],
    real: true,
  });
  const result = (
    <PreviewGraph
      real
      parents={isMerge ? coloured : parents.map(plain)}
      successors={children.map((manifest) => ({
        manifest,
        party: coloured.find(({ id }) => id === manifest.id) ?? plain(manifest),
      }))}
      describe={(manifest) => (
        <>
          <Owes manifest={manifest} commitments={manifest.commitments} />
          <Prefers manifest={manifest} />
          <May manifest={manifest} />
        </>
      )}
    />
  );

  return (
    <FormPage>
      <LiveHeader
        lineageId={lineageId}
        parentId={childId}
        title={`${capitalise(operation)} of ${listOf(parents.map(({ name }) => shortName(name)))}`}
        actions={
          <LinkButton autoFocus variant="primary" href={explorerLink(lineageId, childId)}>
            Open in the explorer
          </LinkButton>
        }
      />
      <Notice
        tone="ok"
        title={
          <>
            Recorded by {by.name} <RelativeTime at={at} />
          </>
        }
      >
        {reason && <p className="whitespace-pre-wrap">{reason}</p>}
        <p className="mt-1 text-xs text-muted">Event {seq} in the lineage&rsquo;s log.</p>
      </Notice>
      <FormColumns asideTitle="Result" aside={result} footer={<Diagram source={diagram} />}>
        <Facts facts={origin.facts} manifests={[...parents, ...children]} />
      </FormColumns>
    </FormPage>
  );
}
