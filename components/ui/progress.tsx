import clsx from "clsx";
import type { ReactNode } from "react";

/** A null `value` means that the amount is not known yet. */
type Props = { label: string; value: number | null; max?: number; className?: string };

export function Progress({ label, value, max = 100, className }: Props): ReactNode {
  const share = value === null || max === 0 ? 1 : Math.min(1, value / max);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuemax={max}
      aria-valuenow={value ?? undefined}
      className={clsx("h-1.5 overflow-hidden rounded-full bg-line-strong", className)}
    >
      <div
        className={clsx("h-full rounded-full bg-accent transition-[width]", value === null && "animate-pulse")}
        style={{ width: `${share * 100}%` }}
      />
    </div>
  );
}
