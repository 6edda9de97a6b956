import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, Lightbulb, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Tone, TONES } from "./badge";

const ICONS = {
  neutral: Info,
  info: Info,
  accent: Lightbulb,
  ok: CircleCheck,
  warn: TriangleAlert,
  danger: CircleAlert,
};

type Props = { tone?: Tone; title?: ReactNode; actions?: ReactNode; className?: string; children?: ReactNode };

export function Notice({ tone = "info", title, actions, className, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx("flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg px-3.5 py-2.5", TONES[tone], className)}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
        <div className="min-w-0 wrap-anywhere">
          {title && <p className="font-medium">{title}</p>}
          {children && <div className="text-ink">{children}</div>}
        </div>
      </div>
      {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
    </div>
  );
}
