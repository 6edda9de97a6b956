import Link from "next/link";
import type { ReactNode } from "react";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { counted } from "@/lib/contract/words";
import { fleetLink } from "../fleet/links";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Section } from "../ui/page";
import { RelativeTime } from "../ui/relative-time";
import { StatusBadge } from "../ui/status-badge";
import type { Pages } from "../use-pages";
import { listOf } from "../words";
import { Figure } from "./lineage-row";

function FleetRow({ fleet: { id, name, scopes, counts, lastActivityAt } }: { fleet: Fleet }): ReactNode {
  return (
    <li className="relative flex flex-wrap items-center gap-x-5 gap-y-3 px-4 py-3 -outline-offset-2 outline-accent first:rounded-t-lg last:rounded-b-lg hover:bg-sunken has-[a:focus-visible]:outline-2">
      <div className="min-w-0 flex-1 basis-56">
        <Link
          href={fleetLink(id)}
          prefetch={false}
          className="line-clamp-2 font-medium wrap-anywhere outline-none after:absolute after:inset-0"
        >
          {name}
        </Link>
        <div className="mt-0.5 flex flex-wrap items-center gap-x-3 text-xs/6 text-muted">
          {scopes.length > 0 ? (
            <span className="wrap-anywhere">May {listOf(scopes)}</span>
          ) : (
            <StatusBadge status="paused" />
          )}
          {counts.openReviews > 0 && <Badge tone="warn">{counted(counts.openReviews, "open review")}</Badge>}
        </div>
      </div>
      <dl className="grid w-full grid-cols-3 gap-4 sm:w-84">
        <Figure name="Conversations">{counts.conversations.toLocaleString("en-GB")}</Figure>
        <Figure name="Acts in doubt">{counts.unconfirmedEffects.toLocaleString("en-GB")}</Figure>
        <Figure name="Last activity">
          <RelativeTime at={lastActivityAt} />
        </Figure>
      </dl>
    </li>
  );
}

export function FleetList({ fleets: { items, showMore, loadingMore } }: { fleets: Pages<Fleet> }): ReactNode {
  if (!items?.length) return null;
  return (
    <Section title="Fleets">
      <Card>
        <ul aria-label="Fleets" className="divide-y">
          {items.map((fleet) => (
            <FleetRow key={fleet.id} fleet={fleet} />
          ))}
        </ul>
      </Card>
      {showMore && (
        <Button className="self-center" busy={loadingMore} onClick={showMore}>
          Show more fleets
        </Button>
      )}
    </Section>
  );
}
