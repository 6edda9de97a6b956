"use client";

import type { ReactNode } from "react";
import { useApi } from "../api";
import { Badge } from "../ui/badge";

export function OpenReviewCount(): ReactNode {
  const { data } = useApi("GET /reviews/count", { query: { status: "open" } }, { refreshInterval: 15_000 });
  if (!data?.count) return null;
  return (
    <Badge tone="warn" className="tabular-nums">
      {data.count}
      {data.more && "+"}
      <span className="sr-only"> open</span>
    </Badge>
  );
}
