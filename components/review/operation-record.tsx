"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { distinctNames } from "@/lib/contract/names";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { counted } from "@/lib/contract/words";
import { useApi } from "../api";
import { LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { Notice } from "../ui/notice";
import { Section } from "../ui/page";
import { RelativeTime } from "../ui/relative-time";
import { capitalise, listOf } from "../words";
import { Fates } from "./fates";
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

function Checkpoint({ child }: { child: Manifest }): ReactNode {
  const { lineageId, checkpoint, checkpointRef } = child;
  const name = useManifests(checkpoint ? [checkpoint] : []).data?.[0]?.name;
  return (
    <Section title="Checkpoint">
      <Card className="p-4 wrap-anywhere">
        {checkpoint ? (
          <>
            Its memory went back to{" "}
            <Link prefetch={false} href={explorerLink(lineageId, checkpoint)} className="link">
              {name ?? checkpoint}
            </Link>
            .
          </>
        ) : (
          "No incarnation was named as its checkpoint."
        )}
        {checkpointRef && (
          <>
            {" "}
            The runtime calls it <code className="font-mono text-xs">{checkpointRef}</code>.
          </>
        )}
      </Card>
    </Section>
  );
}

/** What a form becomes once its operation is recorded without a review. It is read from the log, so it never changes. */
export function OperationRecord({ lineageId, childId }: { lineageId: string; childId: string }): ReactNode {
  const { data: origin, error, mutate } = useApi("GET /incarnations/{id}/origin", { params: { id: childId } });
  const before = useManifests(origin?.parents.slice(0, MOST_DRAWN) ?? [], origin && origin.seq - 1);
  const after = useManifests(origin?.children.slice(0, MOST_DRAWN) ?? [], origin?.lastSeq);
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
  const undrawn = origin.children.length - children.length;

  return (
    <FormPage>
      <LiveHeader
        lineageId={lineageId}
        parentId={childId}
        title={`${capitalise(operation)} of ${origin.parents.length > parents.length ? `${origin.parents.length} branches` : listOf(distinctNames(parents.map(({ name }) => name)))}`}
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
      <FormColumns
        asideTitle="Result"
        aside={
          <>
            {result}
            {undrawn > 0 && (
              <p className="text-xs text-muted">
                And {counted(undrawn, "more child", "more children")}, which the explorer shows.
              </p>
            )}
          </>
        }
        footer={<Diagram source={diagram} />}
      >
        {operation === "reset" && children[0] && <Checkpoint child={children[0]} />}
        {origin.facts.length > 0 && (
          <Section title="What became of each thing">
            <Card>
              <Fates origin={origin} manifests={[...parents, ...children]} rowClass="px-4 py-2.5" />
            </Card>
          </Section>
        )}
      </FormColumns>
    </FormPage>
  );
}
