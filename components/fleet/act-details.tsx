import Link from "next/link";
import type { ReactNode } from "react";
import { showAmount } from "@/lib/contract/amounts";
import type { Effect } from "@/lib/contract/schema/manifest";
import { Mention } from "./mention";

/** How much, for whom and why, as far as the act says. */
export function ActDetails({
  effect: { amount, for: creditor, summary, approval },
}: {
  effect: Pick<Effect, "amount" | "for" | "summary"> & Partial<Pick<Effect, "approval">>;
}): ReactNode {
  if (!amount && !creditor && !summary && !approval) return null;
  return (
    <p className="text-xs/5 font-normal wrap-anywhere text-muted">
      {amount && <span className="font-medium text-ink tabular-nums">{showAmount(amount)} </span>}
      {creditor && (
        <>
          for <Mention text={creditor} />
        </>
      )}
      {summary && (amount || creditor ? ` · ${summary}` : summary)}
      {approval && (
        <>
          {(amount || creditor || summary) && " · "}
          <Link prefetch={false} href={`/reviews/${approval.reviewId}`} className="link relative">
            approved by {approval.by.name}
          </Link>
        </>
      )}
    </p>
  );
}
