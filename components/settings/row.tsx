import type { ReactNode } from "react";

type Props = { title: ReactNode; detail: ReactNode; children?: ReactNode };

/** An entry of a list in Settings, with its controls. */
export function Row({ title, detail, children }: Props): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3 not-first:border-t">
      <div className="min-w-0 flex-1 basis-44">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 font-medium wrap-anywhere">{title}</div>
        <div className="mt-0.5 text-xs wrap-anywhere text-muted">{detail}</div>
      </div>
      {children && <div className="flex items-center gap-2">{children}</div>}
    </li>
  );
}
