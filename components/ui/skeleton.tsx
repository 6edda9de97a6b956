import clsx from "clsx";
import type { ReactNode } from "react";

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <div aria-hidden className={clsx("animate-pulse rounded-md bg-hover", className ?? "h-4")} />;
}

export function SkeletonRows({ rows = 4, className }: { rows?: number; className?: string }): ReactNode {
  return (
    <div role="status" className={clsx("flex flex-col gap-3", className)}>
      <span className="sr-only">Loading</span>
      {Array.from({ length: rows }, (_, row) => (
        <Skeleton key={row} className="h-10" />
      ))}
    </div>
  );
}
