import type { ReactNode } from "react";
import type { Effect } from "@/lib/contract/schema/manifest";
import type { Amount } from "@/lib/contract/schema/primitives";
import { Mention } from "./mention";

export const showAmount = ({ value, unit }: Amount): string => `${value} ${unit}`;

/** How much, for whom and why, as far as the act says. */
export function ActDetails({ effect: { amount, for: creditor, summary } }: { effect: Effect }): ReactNode {
  if (!amount && !creditor && !summary) return null;
  return (
    <p className="text-xs/5 font-normal wrap-anywhere text-muted">
      {amount && <span className="font-medium text-ink tabular-nums">{showAmount(amount)} </span>}
      {creditor && (
        <>
          for <Mention text={creditor} />
        </>
      )}
      {summary && (amount || creditor ? ` · ${summary}` : summary)}
    </p>
  );
}
