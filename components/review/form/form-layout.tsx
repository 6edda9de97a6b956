"use client";

import type { ReactNode } from "react";
import { useApi } from "../../api";
import { PageHeader, Section } from "../../ui/page";
import { explorerLink } from "../links";

export function FormPage({ children }: { children: ReactNode }): ReactNode {
  return <div className="mx-auto flex w-full max-w-7xl flex-1 flex-col gap-6 p-4 sm:p-8">{children}</div>;
}

export type LiveHeading = { lineageId: string; parentId?: string; title: string; description?: string };

export function LiveHeader({ lineageId, parentId, ...header }: LiveHeading & { actions?: ReactNode }): ReactNode {
  const lineage = useApi("GET /lineages/{id}", { params: { id: lineageId } }).data;
  return (
    <PageHeader {...header} trail={[{ href: explorerLink(lineageId, parentId), label: lineage?.name ?? "Lineage" }]} />
  );
}

type ColumnsProps = { asideTitle: string; aside: ReactNode; busy?: boolean; footer?: ReactNode; children: ReactNode };

/** The aside stays in view beside the questions where there is room, and follows them where there is not. */
export function FormColumns({ asideTitle, aside, busy, footer, children }: ColumnsProps): ReactNode {
  return (
    <div className="grid items-start gap-8 xl:grid-rows-[auto_1fr] xl:grid-cols-[minmax(0,1fr)_20rem] 2xl:grid-cols-[minmax(0,1fr)_24rem]">
      <div className="flex min-w-0 flex-col gap-8">{children}</div>
      <aside
        aria-label={asideTitle}
        aria-busy={busy}
        tabIndex={0}
        className="relative min-w-0 rounded-xl bg-canvas p-4 xl:row-span-2 xl:sticky xl:top-4 xl:max-h-[calc(100dvh-6rem)] xl:overflow-y-auto"
      >
        <Section title={asideTitle}>{aside}</Section>
      </aside>
      {footer}
    </div>
  );
}
