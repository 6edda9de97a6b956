import Link from "next/link";
import type { ReactNode } from "react";
import type { Lineage } from "@/lib/api/schemas/lineage";
import { LinkButton } from "../ui/button";
import { Notice } from "../ui/notice";
import { StatusBadge } from "../ui/status-badge";
import { fleetLink } from "./links";
import { RuntimeLink } from "./runtime-link";
import { useFleet } from "./use-fleet";

/** In a lineage's heading: its fleet, and the way back to its runtime. */
export function Membership({ lineage: { fleetId, conversation, governed } }: { lineage: Lineage }): ReactNode {
  const fleet = useFleet(fleetId).data;
  if (!fleet) return null;
  return (
    <>
      <Link href={fleetLink(fleet.id)} prefetch={false} className="link max-w-64 truncate text-xs">
        {fleet.observed ? "Project" : "Fleet"}: {fleet.name}
      </Link>
      {governed && fleet.scopes.length === 0 && <StatusBadge status="paused" />}
      <RuntimeLink fleet={fleet} conversation={conversation} />
    </>
  );
}

export function GovernedByFleet({ fleetId, what }: { fleetId: string; what: "policy" | "identity" }): ReactNode {
  const isProject = useFleet(fleetId).data?.observed;
  const open = (
    <LinkButton size="sm" href={fleetLink(fleetId, { tab: what })}>
      Open the {isProject ? "project" : "fleet"}’s {what}
    </LinkButton>
  );
  return (
    <Notice tone="neutral" actions={open}>
      This lineage is in a {isProject ? "project, whose guarded sessions" : "fleet, whose conversations"} all have the
      same {what}.
    </Notice>
  );
}
