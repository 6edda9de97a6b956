import type { ReactNode } from "react";

/** One ancestor, a child, and a child that waits for a decision. */
export function Logo({ markOnly }: { markOnly?: boolean }): ReactNode {
  return (
    <span className="inline-flex items-center gap-1.5 font-serif text-lg tracking-tight">
      <svg aria-hidden viewBox="4 4 24 24" className="size-6 shrink-0 text-accent" fill="none" stroke="currentColor">
        <path d="M16 9v3c0 5-7 3-7 10M16 12c0 5 7 3 7 8" strokeWidth="1.75" strokeLinecap="round" />
        <circle cx="16" cy="8.5" r="2.5" fill="currentColor" />
        <circle cx="9" cy="23" r="2.5" fill="currentColor" />
        <circle cx="23" cy="23" r="2.5" strokeWidth="1.5" />
      </svg>
      <span className={markOnly ? "sr-only" : undefined}>Stemma</span>
    </span>
  );
}
