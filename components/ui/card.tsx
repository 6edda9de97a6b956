import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** Has no padding of its own, so that tables and lists reach its edges. */
export function Card({ className, ...div }: ComponentProps<"div">): ReactNode {
  return <div {...div} className={clsx("min-w-0 rounded-lg border bg-surface shadow-card", className)} />;
}

type HeaderProps = { title: ReactNode; description?: ReactNode; actions?: ReactNode; as?: "h2" | "h3" };

export function CardHeader({ title, description, actions, as: Heading = "h2" }: HeaderProps): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-3">
      <div className="min-w-0 flex-1 basis-48">
        <Heading className="font-semibold wrap-anywhere">{title}</Heading>
        {description && <div className="mt-0.5 wrap-anywhere text-muted">{description}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

export function CardBody({ className, ...div }: ComponentProps<"div">): ReactNode {
  return <div {...div} className={clsx("p-4", className)} />;
}
