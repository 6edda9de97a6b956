import { statementLink } from "@/components/fleet/links";
import { Button, LinkButton } from "@/components/ui/button";
import { Menu, MenuItem, MenuLabel } from "@/components/ui/menu";
import type { ListedCommitment } from "@/lib/api/schemas/overview";
import { hasRole } from "@/lib/contract/caller";
import { isErased } from "@/lib/contract/events/redact";
import { only, uniqueBy } from "@/lib/contract/lists";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { counted } from "@/lib/contract/words";
import { Eraser, ScrollText } from "lucide-react";
import Link from "next/link";
import { Fragment, type ReactNode } from "react";
import type { ErasingControls } from "../audit/use-erasing";
import { useCaller } from "../caller";
import { InFleet, Mention } from "../fleet/mention";
import { CommitmentActions } from "../review/commitment-actions";
import { explorerLink } from "../review/links";
import { RelativeTime } from "../ui/relative-time";
import { PromiseBadge, StatusBadge } from "../ui/status-badge";
import { BY_WHOM, subjectOf } from "../words";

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

/** An erasure reaches one fleet or one lineage, so a creditor of several is erased in each. */
function EraseCreditor({ creditor, commitments, erasing }: Omit<Props, "onChanged">): ReactNode {
  const places = uniqueBy(
    commitments.map(({ fleetId, lineageId, lineageName }) =>
      fleetId && !isErased(creditor)
        ? { name: `the fleet ${fleetId}`, what: { creditor, logId: fleetLogId(fleetId) } }
        : { name: lineageName, what: { creditor, logId: lineageId, lineageName } },
    ),
    ({ what }) => what.logId,
  );
  const place = only(places);
  if (place) return erasing.button(isErased(creditor) ? "Erase the rest" : "Erase", place.what);
  return (
    <Menu
      align="start"
      trigger={
        <Button variant="ghost" size="sm">
          <Eraser aria-hidden /> Erase
        </Button>
      }
    >
      <MenuLabel>They are erased in one place at a time</MenuLabel>
      {places.map(({ name, what }) => (
        <MenuItem key={what.logId} onSelect={() => erasing.open(what)}>
          In {name}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function CreditorGroup({ onChanged, ...group }: Props): ReactNode {
  const { creditor, commitments } = group;
  const isAdmin = hasRole(useCaller(), "admin");
  return (
    <div className="grid gap-x-6 pr-2 pl-4 sm:grid-cols-[12rem_minmax(0,1fr)]">
      <div className="flex items-start justify-between pt-3 sm:flex-col sm:justify-start sm:pb-3">
        <h2 className="font-medium wrap-anywhere">{isErased(creditor) ? "An erased creditor" : creditor}</h2>
        <div className="flex items-start max-sm:-my-1 sm:-ml-2.5 sm:flex-col">
          {!isErased(creditor) && (
            <LinkButton variant="ghost" size="sm" prefetch={false} href={statementLink(creditor)}>
              <ScrollText aria-hidden /> Statement
            </LinkButton>
          )}
          {isAdmin && <EraseCreditor {...group} />}
        </div>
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
