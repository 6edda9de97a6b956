import type { ReactNode } from "react";
import type { Effect } from "@/lib/contract/schema/manifest";

/** Why an act is in doubt, in the words of whatever failed. */
export function Doubt({ effect: { status, doubt } }: { effect: Pick<Effect, "status" | "doubt"> }): ReactNode {
  if (status !== "unconfirmed" || !doubt) return null;
  return (
    <p className="text-xs/5 font-normal wrap-anywhere text-muted">
      The call ended with <q className="text-ink">{doubt}</q>
    </p>
  );
}
