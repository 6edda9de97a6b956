import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** Without a `label`, give it an `aria-label`. */
type Props = Omit<ComponentProps<"input">, "type"> & { label?: ReactNode; hint?: ReactNode };

function Choice({ label, hint, className, ...input }: Props & { type: "checkbox" | "radio" }): ReactNode {
  const control = "size-4 shrink-0 cursor-pointer accent-accent disabled:cursor-not-allowed";
  if (!label) return <input {...input} className={clsx(control, className)} />;
  return (
    <label className={clsx("flex min-h-6 cursor-pointer gap-2 py-0.5 has-disabled:cursor-not-allowed", className)}>
      <input {...input} className={clsx(control, "mt-0.5")} />
      <span className="min-w-0 wrap-anywhere">
        {label}
        {hint && <span className="mt-0.5 block text-xs text-muted">{hint}</span>}
      </span>
    </label>
  );
}

export function Checkbox(props: Props): ReactNode {
  return <Choice {...props} type="checkbox" />;
}

export function Radio(props: Props): ReactNode {
  return <Choice {...props} type="radio" />;
}

/** A radio with room to explain itself. */
export function RadioCard({ className, ...props }: Props): ReactNode {
  const card = "rounded-md border border-line-strong px-3 py-2 has-checked:border-accent has-checked:bg-accent-soft";
  return <Choice {...props} type="radio" className={clsx(card, "hover:border-control", className)} />;
}

type GroupProps = { legend: ReactNode; hideLegend?: boolean; className?: string; children: ReactNode };

export function ChoiceGroup({ legend, hideLegend, className, children }: GroupProps): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className={hideLegend ? "sr-only" : "mb-1.5 text-[0.8125rem] font-medium"}>{legend}</legend>
      <div className={className ?? "flex flex-col gap-1"}>{children}</div>
    </fieldset>
  );
}
