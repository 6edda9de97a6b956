import type { ReactNode } from "react";

export function ListHeading({ title, count, more }: { title: string; count?: number; more?: boolean }): ReactNode {
  return (
    <h3 className="flex gap-1.5 bg-sunken px-4 py-1.5 text-xs font-medium text-muted">
      <span className="truncate">{title}</span>{" "}
      <span className="font-normal tabular-nums">
        {count?.toLocaleString("en-GB")}
        {more && "+"}
      </span>
    </h3>
  );
}
