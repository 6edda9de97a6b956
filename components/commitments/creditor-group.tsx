import Link from "next/link";
import { Fragment, type ReactNode } from "react";
import type { ListedCommitment } from "@/lib/api/schemas/overview";
import { counted } from "@/lib/contract/words";
import { InFleet, Mention } from "../fleet/mention";
import { CommitmentActions } from "../review/commitment-actions";
import { explorerLink } from "../review/links";
import { RelativeTime } from "../ui/relative-time";
import { StatusBadge } from "../ui/status-badge";
import { subjectOf } from "../words";

const DEBTORS_SHOWN = 3;

function Debtors({ commitment: { owedBy, lineageId } }: { commitment: ListedCommitment }): ReactNode {
  if (owedBy.length === 0) return "the service";
  return (
    <>
      {owedBy.slice(0, DEBTORS_SHOWN).map(({ incarnationId, name }, index) => (
        <Fragment key={incarnationId}>
          {index > 0 && " and "}
          <Link prefetch={false} href={explorerLink(lineageId, incarnationId)} className="link">
            {name}
          </Link>
        </Fragment>
      ))}
      {owedBy.length > DEBTORS_SHOWN && ` and ${counted(owedBy.length - DEBTORS_SHOWN, "other")}`}
    </>
  );
}

function CommitmentRow({ commitment, onChanged }: { commitment: ListedCommitment; onChanged: () => void }): ReactNode {
  const { terms, status, overdue, undecided, dueAt, cause, lineageId, lineageName } = commitment;
  const subject = subjectOf(commitment);
  const active = status === "active";
  return (
    <li className="flex items-start gap-2 py-3">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="line-clamp-3">
          {terms}{" "}
          {subject && (
            <span className="font-mono text-xs text-faint">
              <InFleet value={commitment.fleetId}>
                <Mention text={subject} />
              </InFleet>
            </span>
          )}
        </p>
        <p className="mt-0.5 text-xs/5 text-muted">
          {active ? "Owed by" : "Was owed by"} <Debtors commitment={commitment} /> ·{" "}
          <Link prefetch={false} href={explorerLink(lineageId)} className="link">
            {lineageName}
          </Link>
          {active && dueAt && (
            <span className={overdue ? "text-danger" : undefined}>
              {" · due "}
              <RelativeTime at={dueAt} />
            </span>
          )}
        </p>
        {!active && (
          <p className="line-clamp-3 text-xs/5 text-muted">
            <q>{cause.because}</q> · {cause.by.name} · <RelativeTime at={cause.at} />
          </p>
        )}
      </div>
      <div className="flex flex-col items-end gap-1">
        <StatusBadge status={overdue ? "overdue" : status} />
        {undecided && <StatusBadge status="undecided" />}
        {commitment.contested && <StatusBadge status="contested" />}
      </div>
      <div className="-my-1 w-7 shrink-0">
        <CommitmentActions commitment={commitment} lineageId={lineageId} onChanged={onChanged} />
      </div>
    </li>
  );
}

type Props = { creditor: string; commitments: ListedCommitment[]; onChanged: () => void };

export function CreditorGroup({ creditor, commitments, onChanged }: Props): ReactNode {
  return (
    <div className="grid gap-x-6 pr-2 pl-4 sm:grid-cols-[12rem_minmax(0,1fr)]">
      <h2 className="pt-3 font-medium wrap-anywhere sm:pb-3">{creditor}</h2>
      <ul aria-label={`Owed to ${creditor}`} className="min-w-0 divide-y">
        {commitments.map((commitment) => (
          <CommitmentRow
            key={`${commitment.lineageId} ${commitment.id}`}
            commitment={commitment}
            onChanged={onChanged}
          />
        ))}
      </ul>
    </div>
  );
}
