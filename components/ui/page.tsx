import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

/** The column that every page but the explorer sits in. A narrow one keeps the same left edge. */
export function Page({ narrow, children }: { narrow?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={clsx("mx-auto flex w-full max-w-6xl flex-1 flex-col gap-6 p-4 sm:p-8", narrow && "*:max-w-3xl")}>
      {children}
    </div>
  );
}

type HeaderProps = {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** The pages above this one. */
  trail?: { href: string; label: string }[];
};

export function PageHeader({ title, description, actions, trail }: HeaderProps): ReactNode {
  return (
    <header className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-72">
        {trail && (
          <nav aria-label="Breadcrumb" className="mb-1 flex flex-wrap items-center gap-x-1 text-muted">
            {trail.map(({ href, label }) => (
              <span key={href} className="flex min-w-0 items-center gap-1">
                <Link href={href} className="truncate rounded py-0.5 hover:text-ink">
                  {label}
                </Link>
                <ChevronRight aria-hidden className="size-3.5 shrink-0 text-faint" />
              </span>
            ))}
          </nav>
        )}
        <h1 className="font-serif text-2xl tracking-tight wrap-anywhere sm:text-[1.75rem]/9">{title}</h1>
        {description && <div className="mt-1 max-w-3xl wrap-anywhere text-muted">{description}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </header>
  );
}

type SectionProps = { title: ReactNode; description?: ReactNode; actions?: ReactNode; children: ReactNode };

export function Section({ title, description, actions, children }: SectionProps): ReactNode {
  return (
    <section className="flex min-w-0 flex-col gap-3">
      <div className="flex flex-wrap items-end justify-between gap-x-4 gap-y-2">
        <div className="min-w-0">
          <h2 className="text-[0.9375rem] font-semibold wrap-anywhere">{title}</h2>
          {description && <div className="mt-0.5 wrap-anywhere text-muted">{description}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
