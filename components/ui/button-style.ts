import clsx from "clsx";

const VARIANTS = {
  primary: "border-transparent bg-accent text-on-accent shadow-card not-aria-disabled:hover:bg-accent/90",
  secondary: "border-line-strong bg-raised text-ink shadow-card not-aria-disabled:hover:bg-hover",
  ghost: "border-transparent text-muted not-aria-disabled:hover:bg-hover not-aria-disabled:hover:text-ink",
  danger: "border-line-strong bg-raised text-danger shadow-card not-aria-disabled:hover:bg-danger-soft",
};

const SIZES = {
  sm: "h-7 gap-1.5 px-2.5 text-xs [&_svg]:size-3.5",
  md: "h-8 gap-1.5 px-3 text-sm pointer-coarse:h-10 [&_svg]:size-4",
  icon: "size-7 [&_svg]:size-4",
};

export type ButtonStyle = { variant?: keyof typeof VARIANTS; size?: keyof typeof SIZES; className?: string };

export function buttonClass({ variant = "secondary", size = "md", className }: ButtonStyle = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center rounded-md border font-medium whitespace-nowrap select-none",
    "aria-disabled:cursor-not-allowed aria-disabled:opacity-50 aria-disabled:shadow-none [&_svg]:shrink-0",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}
