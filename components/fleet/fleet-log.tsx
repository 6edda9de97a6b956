import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { counted } from "@/lib/contract/words";
import { api } from "../api";
import { EventRow } from "../audit/event-row";
import { useErasing } from "../audit/use-erasing";
import { VerificationBadge } from "../audit/verification-badge";
import { Button } from "../ui/button";
import { buttonClass } from "../ui/button-style";
import { Card } from "../ui/card";
import { Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";
import { Table, Th } from "../ui/table";
import { usePages } from "../use-pages";

export function FleetLog({ fleet }: { fleet: Fleet }): ReactNode {
  const logId = fleetLogId(fleet.id);
  const params = { id: fleet.id };
  const { items, problem, showMore, loadingMore, refresh } = usePages("GET /fleets/{id}/events", {
    params,
    query: { order: "desc", limit: 50, remains: true },
  });
  const erasing = useErasing(logId);
  const tools = (
    <>
      <VerificationBadge logId={logId} seq={fleet.seq} />
      <a download href={api.address("GET /fleets/{id}/export", { params })} className={buttonClass({ size: "sm" })}>
        <Download aria-hidden /> Export
      </a>
    </>
  );
  return (
    <Section
      title={`The ${fleet.observed ? "project" : "fleet"}’s own log`}
      description={
        fleet.observed
          ? "Its policy and ceiling. Each session has a log of its own."
          : "Its policy, identity and ceiling. Each conversation has a log of its own."
      }
      actions={tools}
    >
      {erasing.dialog}
      <ProblemNotice problem={problem} onRetry={refresh} />
      {!items && !problem && <SkeletonRows />}
      {items && (
        <Card>
          <Table
            label="Log"
            stacked={["Event", "What", "By", "When", "Actions"]}
            className="sm:min-w-2xl [&_td]:align-top"
          >
            <thead>
              <tr>
                <Th>Event</Th>
                <Th>What happened</Th>
                <Th>By</Th>
                <Th>When</Th>
                <Th>
                  <span className="sr-only">Actions</span>
                </Th>
              </tr>
            </thead>
            <tbody>
              {items.map((event) => (
                <EventRow key={event.seq} event={event} erasing={erasing} />
              ))}
            </tbody>
          </Table>
        </Card>
      )}
      {showMore && (
        <Button className="self-center" busy={loadingMore} onClick={showMore}>
          Show more of the {counted(fleet.seq, "event")}
        </Button>
      )}
    </Section>
  );
}
