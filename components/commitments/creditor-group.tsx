import Link from "next/link";
import { Fragment, type ReactNode } from "react";
import type { ListedCommitment } from "@/lib/api/schemas/overview";
import { hasRole } from "@/lib/contract/caller";
import { isErased } from "@/lib/contract/events/redact";
import { unique, only } from "@/lib/contract/lists";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { counted } from "@/lib/contract/words";
import type { ErasingControls } from "../audit/use-erasing";
import { useCaller } from "../caller";
import { InFleet, Mention } from "../fleet/mention";
import { CommitmentActions } from "../review/commitment-actions";
import { explorerLink } from "../review/links";
import { RelativeTime } from "../ui/relative-time";
import { StatusBadge, PromiseBadge } from "../ui/status-badge";
import { subjectOf, BY_WHOM } from "../words";

const DEBTORS_SHOWN = 3;

function Debtors({ commitment }: { commitment: ListedCommitment }): ReactNode {
  const { status, settledBy, lineageId, cause } = commitment;
  if (status === "released") return cause.by.name;
  const owedBy = settledBy ? [settledBy] : commitment.owedBy;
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
  const named =
    status === "released"
      ? []
      : (commitment.settledBy ? [commitment.settledBy] : commitment.owedBy).map(({ name }) => name);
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
          {BY_WHOM[status]} <Debtors commitment={commitment} />
          {!named.includes(lineageName) && (
            <>
              {" in "}
              <Link prefetch={false} href={explorerLink(lineageId)} className="link">
                {lineageName}
              </Link>
            </>
          )}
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
        {overdue ? <StatusBadge status="overdue" /> : <PromiseBadge status={status} />}
        {undecided && <StatusBadge status="undecided" />}
        {commitment.contested && <StatusBadge status="contested" />}
      </div>
      <div className="-my-1 w-7 shrink-0">
        <CommitmentActions commitment={commitment} lineageId={lineageId} onChanged={onChanged} />
      </div>
    </li>
  );
}

type Props = { creditor: string; commitments: ListedCommitment[]; onChanged: () => void; erasing: ErasingControls };

export function CreditorGroup({ creditor, commitments, onChanged, erasing }: Props): ReactNode {
  const logs = unique(commitments.map(({ fleetId, lineageId }) => (fleetId ? fleetLogId(fleetId) : lineageId)));
  const logId = hasRole(useCaller(), "admin") && !isErased(creditor) ? only(logs) : undefined;
  return (
    <div className="grid gap-x-6 pr-2 pl-4 sm:grid-cols-[12rem_minmax(0,1fr)]">
      <div className="flex items-start justify-between pt-3 sm:flex-col sm:justify-start sm:pb-3">
        <h2 className="font-medium wrap-anywhere">{creditor}</h2>
        {logId && <div className="max-sm:-my-1 sm:-ml-2.5">{erasing.button("Erase", { logId, creditor })}</div>}
      </div>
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
