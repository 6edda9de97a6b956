import type { ReactNode } from "react";

type Props = { icon?: ReactNode; title: string; actions?: ReactNode; children?: ReactNode };

/** Its text says what to do next. */
export function EmptyState({ icon, title, actions, children }: Props): ReactNode {
  return (
    <div className="flex flex-col items-center px-6 py-12 text-center">
      {icon && (
        <div
          aria-hidden
          className="mb-4 rounded-full border border-dashed border-control p-3 text-muted [&_svg]:size-5"
        >
          {icon}
        </div>
      )}
      <p className="font-serif text-lg">{title}</p>
      {children && <div className="mt-1 max-w-md wrap-anywhere text-muted">{children}</div>}
      {actions && <div className="mt-5 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
