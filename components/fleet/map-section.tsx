import type { ReactNode } from "react";
import type { FleetMap } from "@/lib/api/schemas/fleet-views";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { logPath } from "@/lib/log-path";
import { useApi } from "../api";
import { Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { Skeleton } from "../ui/skeleton";
import { withQuery } from "../with-query";
import { count } from "../words";
import { FleetMapView } from "./fleet-map";

function caption({ conversations, cut }: FleetMap, fleet: Fleet, about?: string): string {
  if (about)
    return cut
      ? "The newest acts and promises on it. The list has them all."
      : `In ${count(conversations.length, "conversation")}.`;
  const all = fleet.counts.conversations;
  const which =
    conversations.length < all
      ? `${conversations.length} of ${count(all, "conversation")}, chosen from the latest and those that they meet.`
      : "";
  return `${which} A line joins those that touch the same order or customer.${cut ? " Not every act and promise is drawn." : ""}`;
}

export function MapSection({ fleet, about }: { fleet: Fleet; about?: string }): ReactNode {
  const { data, error, mutate } = useApi<FleetMap>(withQuery(`${logPath(fleetLogId(fleet.id))}/map`, { about }), {
    refreshInterval: 15_000,
  });
  if (data?.conversations.length === 0) return null;
  return (
    <Section title="Map" description={data && caption(data, fleet, about)}>
      <ProblemNotice problem={error} onRetry={mutate} />
      {data ? <FleetMapView fleetId={fleet.id} map={data} /> : !error && <Skeleton className="h-48" />}
    </Section>
  );
}
