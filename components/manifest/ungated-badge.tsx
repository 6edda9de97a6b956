import type { ReactNode } from "react";
import type { Effect } from "@/lib/contract/schema/manifest";
import { useExplorer } from "../explorer/explorer-context";
import { isGuarded } from "../explorer/is-guarded";
import { Badge } from "../ui/badge";

/** Hooks ask about local work and record it only later, so in a guarded session such an act went round nothing. */
export function UngatedBadge({ effect }: { effect: Effect }): ReactNode {
  const { lineage } = useExplorer();
  return effect.ungated && <Badge>{isGuarded(lineage) ? "Recorded later" : "Not gated"}</Badge>;
}
