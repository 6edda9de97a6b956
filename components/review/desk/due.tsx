"use client";

import { Clock } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { Badge } from "@/components/ui/badge";
import { everyHalfMinute, RelativeTime } from "@/components/ui/relative-time";
import type { ReviewSummary } from "@/lib/contract/schema/reviews";

/** When an open review should have been decided by. Nothing is ever decided for being late. */
export function Due({ review: { dueAt, status } }: { review: ReviewSummary }): ReactNode {
  const isLate = (): boolean => dueAt !== null && dueAt <= new Date().toISOString();
  const late = useSyncExternalStore(everyHalfMinute, isLate, isLate);
  if (!dueAt || status !== "open") return null;
  return (
    <Badge tone={late ? "danger" : "neutral"}>
      <Clock aria-hidden />
      <span>
        {late ? "Overdue: due" : "Due"} <RelativeTime at={dueAt} />
      </span>
    </Badge>
  );
}
