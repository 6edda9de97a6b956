"use client";

import type { ReactNode } from "react";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { useApi } from "../api";
import { explorerLink } from "../review/links";
import { LinkButton } from "../ui/button";
import { Notice } from "../ui/notice";
import { ProblemNotice } from "../ui/problem-notice";
import { RelativeTime } from "../ui/relative-time";
import { count } from "../words";
import type { Activated } from "./activate-form";

/** Watches for the agent's first calls. */
export function FirstContact({ agent: { id, name } }: { agent: Activated }): ReactNode {
  const { data, error, mutate } = useApi<Manifest>(`/incarnations/${id}`, { refreshInterval: 2000 });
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
      {data.effects.length > 0 && ` It has taken ${count(data.effects.length, "act")} through the gate.`}
    </Notice>
  );
}
