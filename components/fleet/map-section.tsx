import type { ReactNode } from "react";
import type { FleetMap } from "@/lib/api/schemas/fleet-views";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { counted } from "@/lib/contract/words";
import { useApi } from "../api";
import { Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { Skeleton } from "../ui/skeleton";
import { FleetMapView } from "./fleet-map";

function caption({ conversations, cut }: FleetMap, fleet: Fleet, about?: string): string {
  if (about)
    return cut
      ? "The newest acts and promises on it. The list has them all."
      : `In ${counted(conversations.length, "conversation")}.`;
  const all = fleet.counts.conversations;
  const which =
    conversations.length < all
      ? `${conversations.length} of ${counted(all, "conversation")}, chosen from the latest and those that they meet.`
      : "";
  return `${which} A line joins those that touch the same order or customer.${cut ? " Not every act and promise is drawn." : ""}`;
}

export function MapSection({ fleet, about }: { fleet: Fleet; about?: string }): ReactNode {
  const input = { params: { id: fleet.id }, query: { about } };
  const { data, error, mutate } = useApi("GET /fleets/{id}/map", input, {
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
