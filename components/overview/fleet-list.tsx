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
import { SummaryRow } from "./summary-row";

function FleetRow({ fleet: { id, name, scopes, counts, lastActivityAt } }: { fleet: Fleet }): ReactNode {
  return (
    <SummaryRow
      href={fleetLink(id)}
      name={name}
      details={
        <>
          {scopes.length > 0 ? (
            <span className="wrap-anywhere">May {listOf(scopes)}</span>
          ) : (
            <StatusBadge status="paused" />
          )}
          {counts.openReviews > 0 && <Badge tone="warn">{counted(counts.openReviews, "open review")}</Badge>}
        </>
      }
    >
      <Figure name="Conversations">{counts.conversations.toLocaleString("en-GB")}</Figure>
      <Figure name="Acts in doubt">{counts.unconfirmedEffects.toLocaleString("en-GB")}</Figure>
      <Figure name="Last activity">
        <RelativeTime at={lastActivityAt} />
      </Figure>
    </SummaryRow>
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
