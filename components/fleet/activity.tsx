import { ListFilter, ScrollText } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Activity } from "@/lib/api/schemas/fleet-views";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { useErasing } from "../audit/use-erasing";
import { CommitmentActions } from "../review/commitment-actions";
import { CorrectionMenu } from "../review/correction-menu";
import { EffectActions } from "../review/effect-actions";
import { CommitmentLine } from "../review/form/commitment-line";
import { explorerLink } from "../review/links";
import { LinkButton, Button } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { Page, PageHeader } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { RelativeTime } from "../ui/relative-time";
import { SkeletonRows } from "../ui/skeleton";
import { StatusBadge } from "../ui/status-badge";
import { usePages } from "../use-pages";
import { ActDetails } from "./act-details";
import { fleetLink, statementLink } from "./links";
import { MapSection } from "./map-section";
import { Mention } from "./mention";

function ActivityRow({ item, onChanged }: { item: Activity; onChanged: () => void }): ReactNode {
  const { lineageId, lineageName, incarnationId, cause } = item;
  const isAct = item.kind === "effect";
  const hasEnded = isAct ? item.status === "absent" : item.status !== "active";
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-1 py-3 pr-2 pl-4">
      <span className="w-14 shrink-0 text-xs/5 text-faint max-sm:w-full">{isAct ? "Act" : "Promise"}</span>
      <div className="min-w-0 flex-1 basis-48 wrap-anywhere">
        {isAct ? (
          <>
            <p className="line-clamp-3 font-medium">
              <span className="font-mono text-[0.8125rem]">{item.action}</span> on <Mention text={item.target} />
            </p>
            <ActDetails effect={item} />
          </>
        ) : (
          <>
            <p className="line-clamp-3 font-medium">{item.terms}</p>
            <CommitmentLine commitment={item} />
          </>
        )}
        <p className="text-xs/5 text-muted">
          In{" "}
          <Link prefetch={false} href={explorerLink(lineageId, incarnationId)} className="link">
            {lineageName}
          </Link>{" "}
          · <RelativeTime at={isAct ? item.occurredAt : item.createdAt} />
        </p>
        {hasEnded && (
          <p className="line-clamp-3 text-xs/5 text-muted">
            <q>{cause.because}</q> · {cause.by.name}
          </p>
        )}
      </div>
      <StatusBadge status={!isAct && item.contested ? "contested" : item.status} />
      <div className="-my-1 flex min-w-7 justify-end">
        {isAct ? (
          <>
            <EffectActions effect={item} onChanged={onChanged} />
            <CorrectionMenu effect={item} onChanged={onChanged} />
          </>
        ) : (
          <CommitmentActions commitment={item} lineageId={lineageId} onChanged={onChanged} />
        )}
      </div>
    </li>
  );
}

/** Everything in a fleet on one order or customer. */
export function ActivityPage({ fleet, about }: { fleet: Fleet; about: string }): ReactNode {
  const { items, problem, showMore, loadingMore, refresh } = usePages("GET /fleets/{id}/activity", {
    params: { id: fleet.id },
    query: { about, order: "desc", limit: 50 },
  });
  const erasing = useErasing(fleetLogId(fleet.id));
  const isCreditor = items?.some((item) => (item.kind === "effect" ? item.for : item.creditor) === about);
  return (
    <Page>
      {erasing.dialog}
      <PageHeader
        actions={
          isCreditor && (
            <>
              {erasing.button("Erase this creditor", { creditor: about })}
              <LinkButton href={statementLink(about, fleet.id)}>
                <ScrollText aria-hidden /> Statement
              </LinkButton>
            </>
          )
        }
        title={about}
        trail={[
          { href: "/", label: "Overview" },
          { href: fleetLink(fleet.id), label: fleet.name },
        ]}
        description="Every act and promise in the fleet that has this as its target, subject or creditor, newest first."
      />
      <ProblemNotice problem={problem} onRetry={refresh} />
      {!items && !problem && <SkeletonRows />}
      {items && (
        <Card>
          {items.length === 0 ? (
            <EmptyState
              icon={<ListFilter />}
              title="Nothing in the fleet is on this"
              actions={<LinkButton href={fleetLink(fleet.id)}>Back to the fleet</LinkButton>}
            >
              It must match a whole target, subject or creditor, letter for letter.
            </EmptyState>
          ) : (
            <ul aria-label="Acts and promises" className="divide-y">
              {items.map((item) => (
                <ActivityRow
                  key={`${item.lineageId} ${item.kind} ${item.kind === "effect" ? item.key : item.id}`}
                  item={item}
                  onChanged={refresh}
                />
              ))}
            </ul>
          )}
        </Card>
      )}
      {showMore && (
        <Button className="self-center" busy={loadingMore} onClick={showMore}>
          Show older ones
        </Button>
      )}
      <MapSection fleet={fleet} about={about} />
    </Page>
  );
}
