"use client";

import clsx from "clsx";
import { Tabs as Primitive } from "radix-ui";
import type { ReactNode } from "react";

export const Tabs = Primitive.Root;
export const TabPanel = Primitive.Content;

/** On a narrow screen the tab that a link opens may lie past the edge. */
function showSelected(list: HTMLElement | null): void {
  const tab = list?.querySelector("[aria-selected=true]");
  if (list && tab)
    list.scrollLeft += Math.max(0, tab.getBoundingClientRect().right - list.getBoundingClientRect().right);
}

export function TabList({ className, ...list }: Primitive.TabsListProps): ReactNode {
  return (
    <Primitive.List
      {...list}
      ref={showSelected}
      className={clsx("flex shrink-0 gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--line)]", className)}
    />
  );
}

export function Tab({
  count,
  className,
  children,
  ...tab
}: Primitive.TabsTriggerProps & { count?: number }): ReactNode {
  return (
    <Primitive.Trigger
      {...tab}
      className={clsx(
        "flex h-9 shrink-0 items-center gap-1.5 border-b-2 border-transparent px-2.5 font-medium whitespace-nowrap text-muted",
        "-outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink [&_svg]:size-4",
        className,
      )}
    >
      {children}
      {count !== undefined && <span className="text-xs font-normal text-faint tabular-nums">{count}</span>}
    </Primitive.Trigger>
  );
}
