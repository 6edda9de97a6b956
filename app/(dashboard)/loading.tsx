import type { ReactNode } from "react";
import { Page } from "@/components/ui/page";
import { Skeleton, SkeletonRows } from "@/components/ui/skeleton";

export default function Loading(): ReactNode {
  return (
    <Page>
      <Skeleton className="h-9 w-56" />
      <SkeletonRows rows={5} />
    </Page>
  );
}
