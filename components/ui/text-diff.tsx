import clsx from "clsx";
import { diffLines } from "diff";
import type { ReactNode } from "react";

type Props = { before: string; after: string; label?: string };

export function TextDiff({ before, after, label = "Changes" }: Props): ReactNode {
  const lines = diffLines(before, after, { ignoreNewlineAtEof: true }).flatMap(({ value, added, removed }) =>
    value
      .replace(/\n$/, "")
      .split("\n")
      .map((text) => ({ text, added, removed })),
  );
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="relative max-h-128 overflow-auto rounded-lg border bg-sunken py-2 font-mono text-xs/5"
    >
      {lines.map(({ text, added, removed }, index) => (
        <div key={index} className={clsx("flex px-3", added && "bg-ok-soft", removed && "bg-danger-soft")}>
          <span aria-hidden className="w-5 shrink-0 text-muted select-none">
            {added ? "+" : removed && "−"}
          </span>
          {(added || removed) && <span className="sr-only">{added ? "Added: " : "Removed: "}</span>}
          <span className="min-h-5 min-w-0 wrap-anywhere whitespace-pre-wrap">{text}</span>
        </div>
      ))}
    </div>
  );
}
