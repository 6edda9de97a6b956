"use client";

import type { ReactNode } from "react";
import type { Page } from "@/lib/contract/schema/lineage";
import type { ReviewSummary } from "@/lib/contract/schema/reviews";
import { useApi } from "../api";
import { Badge } from "../ui/badge";

export function OpenReviewCount(): ReactNode {
  const { data } = useApi<Page<ReviewSummary>>("/reviews?status=open&limit=20", { refreshInterval: 15_000 });
  if (!data?.items.length) return null;
  return (
    <Badge tone="warn" className="tabular-nums">
      {data.items.length}
      {data.next && "+"}
      <span className="sr-only"> open</span>
    </Badge>
  );
}
