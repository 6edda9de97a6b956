import type { ReactNode } from "react";
import { CsvLink } from "@/components/csv-link";
import { LinkButton } from "@/components/ui/button";
import { withQuery } from "@/components/with-query";
import type { HeldCommitment } from "@/lib/api/schemas/overview";
import { COMMITMENT_STATUSES, EFFECT_STATUSES, INCARNATION_STATUSES } from "@/lib/contract/schema/manifest";
import { api } from "../api";
import { ActDetails } from "../fleet/act-details";
import { Mention } from "../fleet/mention";
import { Tags, TraceButton } from "../manifest/entry";
import { CommitmentTags, NOT_RECORDED } from "../manifest/ledgers";
import { UngatedBadge } from "../manifest/ungated-badge";
import { CommitmentActions } from "../review/commitment-actions";
import { CorrectionMenu } from "../review/correction-menu";
import { Doubt } from "../review/doubt";
import { EffectActions } from "../review/effect-actions";
import { Badge } from "../ui/badge";
import { OperationIcon } from "../ui/operation-icon";
import { RelativeTime } from "../ui/relative-time";
import { StatusBadge, PromiseBadge } from "../ui/status-badge";
import { Td } from "../ui/table";
import { capitalise, subjectOf, BY_WHOM, PROMISE_STATUS } from "../words";
import { useExplorer } from "./explorer-context";
import { IncarnationLink, IncarnationLinks } from "./incarnation-link";
import { PagedTable } from "./paged-table";

function When({ at }: { at: string | null }): ReactNode {
  return <Td className="whitespace-nowrap text-muted">{at && <RelativeTime at={at} />}</Td>;
}

function Actions({ children }: { children: ReactNode }): ReactNode {
  return (
    <Td>
      <div className="-my-1 flex gap-1 sm:justify-end">{children}</div>
    </Td>
  );
}

/** The graph as a table. */
export function IncarnationsTab(): ReactNode {
  const { view, lineage } = useExplorer();
  return (
    <PagedTable
      label="Incarnations"
      load={(input) => api.call("GET /lineages/{id}/incarnations", input)}
      statuses={INCARNATION_STATUSES}
      headings={["Name", "Made by", "Parents", "Status", "Began"]}
      empty={{ title: "No incarnations", advice: "Activate an agent to begin." }}
    >
      {({ id, name, operation, parents, inferred, status, createdAt, preamble }) => (
        <tr key={id} className={view.node === id ? "bg-accent-soft" : undefined}>
          <Td>
            <IncarnationLink id={id} name={name} />
            {lineage.identityVersion !== null && !preamble && status !== "passive" && (
              <p className="text-xs text-muted">No preamble delivered</p>
            )}
          </Td>
          <Td>
            <span className="flex items-center gap-1.5">
              <OperationIcon operation={operation} className="text-muted" /> {capitalise(operation)}
            </span>
          </Td>
          <Td>
            <IncarnationLinks ids={parents} /> {inferred && <Badge tone="info">Inferred</Badge>}
          </Td>
          <Td>
            <StatusBadge status={status} />
          </Td>
          <When at={createdAt} />
        </tr>
      )}
    </PagedTable>
  );
}

function Holders({ commitment }: { commitment: HeldCommitment }): ReactNode {
  const { status, owedBy, settledBy, cause } = commitment;
  if (status === "released") return `${BY_WHOM.released} ${cause.by.name}`;
  if (settledBy)
    return (
      <>
        {BY_WHOM[status]} <IncarnationLink id={settledBy.incarnationId} name={settledBy.name} />
      </>
    );
  return owedBy.length > 0 ? (
    <IncarnationLinks ids={owedBy.map(({ incarnationId }) => incarnationId)} />
  ) : (
    "The service"
  );
}

export function CommitmentsTab(): ReactNode {
  const { lineage, view } = useExplorer();
  const empty = lineage.dutiesRecorded
    ? {
        title: "Nothing has been promised",
        advice: "Agents make promises through the API. To add one yourself, select a live incarnation.",
      }
    : { title: "No promises to show", advice: NOT_RECORDED };
  return (
    <PagedTable
      label="Promises"
      tools={
        <CsvLink
          href={api.address("GET /commitments", {
            query: {
              lineage: lineage.id,
              status: COMMITMENT_STATUSES.find((one) => one === view.status),
              format: "csv",
            },
          })}
        />
      }
      statusName={(status) => PROMISE_STATUS[status]}
      load={(input) => api.call("GET /lineages/{id}/commitments", input)}
      statuses={COMMITMENT_STATUSES}
      headings={["Promise", "To", "Owed by", "Status", "Due", "Actions"]}
      empty={empty}
    >
      {(commitment) => (
        <tr key={commitment.id}>
          <Td className="w-2/5 wrap-anywhere">
            <p className="font-medium">{commitment.terms}</p>
            <p className="text-xs text-muted">{commitment.cause.because}</p>
          </Td>
          <Td className="min-w-44 wrap-anywhere">
            <Mention text={commitment.creditor} />
            {commitment.subject && subjectOf(commitment) && (
              <p className="text-xs text-muted">
                about <Mention text={commitment.subject} />
              </p>
            )}
          </Td>
          <Td className="space-y-1">
            <p>
              <Holders commitment={commitment} />
            </p>
            {commitment.status === "active" && <CommitmentTags commitment={commitment} then={view.asOf !== null} />}
          </Td>
          <Td>
            <PromiseBadge status={commitment.status} />
          </Td>
          <When at={commitment.dueAt} />
          <Actions>
            <TraceButton subject={{ kind: "commitment", ref: commitment.id, scope: "*" }} />
            <span className="w-7">
              {view.asOf === null && <CommitmentActions commitment={commitment} lineageId={lineage.id} />}
            </span>
          </Actions>
        </tr>
      )}
    </PagedTable>
  );
}

export function EffectsTab(): ReactNode {
  const { lineage, view } = useExplorer();
  const isNow = view.asOf === null;
  return (
    <PagedTable
      label="Acts"
      tools={
        <>
          <CsvLink
            href={api.address("GET /effects", {
              query: { lineage: lineage.id, status: EFFECT_STATUSES.find((one) => one === view.status), format: "csv" },
            })}
          />
          <LinkButton variant="ghost" href={withQuery("/stopped", { lineage: lineage.id })}>
            What was stopped
          </LinkButton>
        </>
      }
      load={(input) => api.call("GET /lineages/{id}/effects", input)}
      statuses={EFFECT_STATUSES}
      headings={["Act", "By", "Status", "When", "Actions"]}
      empty={{
        title: "Nothing has been done",
        advice: "An act appears here when an agent passes the gate, or records it afterwards.",
      }}
    >
      {(effect) => (
        <tr key={effect.key}>
          <Td className="w-2/5 wrap-anywhere">
            <p className="line-clamp-3 font-medium">
              <Mention text={effect.target} />
            </p>
            <ActDetails effect={effect} />
            <Doubt effect={effect} />
            <p className="font-mono text-xs text-muted">{effect.action}</p>
          </Td>
          <Td>
            <IncarnationLink id={effect.incarnationId} />
          </Td>
          <Td>
            <Tags>
              <StatusBadge status={effect.status} />
              <UngatedBadge effect={effect} />
            </Tags>
          </Td>
          <When at={effect.occurredAt} />
          <Actions>
            {isNow && <EffectActions effect={effect} />}
            <TraceButton subject={{ kind: "effect", ref: effect.key, scope: "*" }} />
            <span className="w-7">{isNow && <CorrectionMenu effect={effect} />}</span>
          </Actions>
        </tr>
      )}
    </PagedTable>
  );
}
