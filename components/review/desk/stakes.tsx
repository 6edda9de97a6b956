import type { ReactNode } from "react";
import { listOf } from "@/components/words";
import { showAmount } from "@/lib/contract/amounts";
import type { Stakes } from "@/lib/contract/schema/reviews";

/** What a review is about: how much, for whom, and what there is to decide. */
export function StakesLines({ stakes: { amount, creditors, points, omitted } }: { stakes: Stakes }): ReactNode {
  const lead = (amount || creditors.length > 0) && (
    <span className="font-medium text-ink">
      {amount && <span className="tabular-nums">{showAmount(amount)}</span>}
      {amount && creditors.length > 0 && " for "}
      {listOf(creditors)}
      {points.length > 0 && " · "}
    </span>
  );
  if (!lead && points.length === 0) return null;
  return (
    <p className="line-clamp-3 text-[0.8125rem] text-muted">
      {lead}
      {[...points, ...(omitted > 0 ? [`and ${omitted} more`] : [])].join(" · ")}
    </p>
  );
}
