import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

export const TONES = {
  neutral: "bg-hover text-muted",
  accent: "bg-accent-soft text-accent",
  ok: "bg-ok-soft text-ok",
  warn: "bg-warn-soft text-warn",
  danger: "bg-danger-soft text-danger",
  info: "bg-info-soft text-info",
};

export type Tone = keyof typeof TONES;

type Props = ComponentProps<"span"> & { tone?: Tone; mono?: boolean };

export function Badge({ tone = "neutral", mono, className, ...span }: Props): ReactNode {
  return (
    <span
      {...span}
      className={clsx(
        "inline-flex min-h-5 max-w-full shrink-0 items-center gap-1 rounded px-1.5 text-xs [&_svg]:size-3 [&_svg]:shrink-0",
        mono ? "font-mono wrap-anywhere" : "font-medium",
        TONES[tone],
        className,
      )}
    />
  );
}
