"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";

type Wiring = { id?: string; "aria-describedby"?: string; "aria-invalid"?: true };
const FieldContext = createContext<Wiring>({});

type FieldProps = {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  optional?: boolean;
  className?: string;
  children: ReactNode;
};

/** Labels and describes the one Input, Textarea or Select inside it. */
export function Field({ label, hint, error, optional, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  const wiring: Wiring = {
    id,
    "aria-describedby": note ? `${id}-note` : undefined,
    "aria-invalid": error ? true : undefined,
  };
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1.5", className)}>
      <div className="flex items-baseline gap-1.5 text-[0.8125rem]">
        <label htmlFor={id} className="font-medium wrap-anywhere">
          {label}
        </label>
        {optional && <span className="text-xs text-faint">optional</span>}
      </div>
      <FieldContext value={wiring}>{children}</FieldContext>
      {note && (
        <p id={`${id}-note`} className={clsx("text-xs wrap-anywhere", error ? "text-danger" : "text-faint")}>
          {note}
        </p>
      )}
    </div>
  );
}

// Phones zoom in on a control whose text is under 16px.
const CONTROL = clsx(
  "min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink placeholder:text-faint pointer-coarse:text-base",
  "hover:border-control focus-visible:-outline-offset-1 disabled:bg-sunken disabled:text-muted aria-invalid:border-danger",
);

export function Input({ className, ...input }: ComponentProps<"input">): ReactNode {
  return <input {...use(FieldContext)} {...input} className={clsx(CONTROL, "h-8 pointer-coarse:h-10", className)} />;
}

export function Textarea({ className, ...textarea }: ComponentProps<"textarea">): ReactNode {
  return <textarea rows={3} {...use(FieldContext)} {...textarea} className={clsx(CONTROL, "py-1.5", className)} />;
}

/** The browser's own select, with `<option>` children. */
export function Select({ className, ...select }: ComponentProps<"select">): ReactNode {
  return (
    <span className={clsx("relative inline-flex max-w-full min-w-0", className)}>
      <select
        {...use(FieldContext)}
        {...select}
        className={clsx(CONTROL, "h-8 w-full appearance-none truncate pr-7 pointer-coarse:h-10")}
      />
      <ChevronDown aria-hidden className="pointer-events-none absolute top-1/2 right-2 size-3.5 -translate-y-1/2" />
    </span>
  );
}
