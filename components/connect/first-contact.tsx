"use client";

import type { ReactNode } from "react";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { counted } from "@/lib/contract/words";
import { useApi } from "../api";
import { fleetLink } from "../fleet/links";
import { explorerLink } from "../review/links";
import { LinkButton } from "../ui/button";
import { Notice } from "../ui/notice";
import { ProblemNotice } from "../ui/problem-notice";
import { RelativeTime } from "../ui/relative-time";
import type { Activated } from "./activate-form";

/** Watches for the agent's first calls. */
export function FirstContact({ agent: { id, name } }: { agent: Activated }): ReactNode {
  const { data, error, mutate } = useApi("GET /incarnations/{id}", { params: { id } }, { refreshInterval: 2000 });
  if (error) return <ProblemNotice problem={error} onRetry={mutate} />;
  if (!data || !(data.preamble || data.effects.length > 0 || data.commitments.length > 0)) {
    return <Notice tone="neutral">Waiting to hear from {name}…</Notice>;
  }

  const open = (
    <LinkButton size="sm" href={explorerLink(id, id)}>
      Open its lineage
    </LinkButton>
  );
  return (
    <Notice tone="ok" title={`${name} is connected`} actions={open}>
      {data.preamble ? (
        <>
          It received its preamble <RelativeTime at={data.preamble.at} />.
        </>
      ) : (
        "It has not fetched its preamble yet."
      )}
      {data.effects.length > 0 && ` It has taken ${counted(data.effects.length, "act")} through the gate.`}
    </Notice>
  );
}

/** Watches for a fleet's first new conversations. */
export function FirstConversations({ fleet: before }: { fleet: Fleet }): ReactNode {
  const { data, error, mutate } = useApi("GET /fleets/{id}", { params: { id: before.id } }, { refreshInterval: 2000 });
  const arrived = data ? data.counts.conversations - before.counts.conversations : 0;
  if (error) return <ProblemNotice problem={error} onRetry={mutate} />;
  if (arrived === 0) return <Notice tone="neutral">Waiting to hear from {before.name}…</Notice>;
  const open = (
    <LinkButton size="sm" href={fleetLink(before.id)}>
      Open the fleet
    </LinkButton>
  );
  return (
    <Notice tone="ok" title={`${before.name} is connected`} actions={open}>
      {counted(arrived, "conversation has", "conversations have")} arrived.
    </Notice>
  );
}
