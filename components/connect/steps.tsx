import type { ReactNode } from "react";

export function Steps({ children }: { children: ReactNode }): ReactNode {
  return <ol className="flex flex-col gap-7 [counter-reset:step]">{children}</ol>;
}

type Props = { title: string; note?: ReactNode; children?: ReactNode };

export function Step({ title, note, children }: Props): ReactNode {
  return (
    <li className="grid grid-cols-[1.5rem_minmax(0,1fr)] gap-x-3 gap-y-2.5 [counter-increment:step]">
      <span
        aria-hidden
        className="grid size-6 place-items-center rounded-full bg-hover text-xs font-medium text-muted before:content-[counter(step)]"
      />
      <div>
        <h2 className="leading-6 font-semibold">{title}</h2>
        {note && <p className="mt-0.5 text-muted">{note}</p>}
      </div>
      {children && <div className="col-span-2 flex flex-col gap-3 sm:col-span-1 sm:col-start-2">{children}</div>}
    </li>
  );
}

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="rounded bg-hover px-1 font-mono text-xs wrap-anywhere text-ink">{children}</code>;
}
