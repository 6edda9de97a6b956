"use client";

import clsx from "clsx";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import type { RecipeGroup } from "./recipes";

/** The tabs of all the recipes, in a row for each group. They wrap, so that none is hidden on a narrow screen. */
export function RecipePicker({ groups }: { groups: RecipeGroup[] }): ReactNode {
  return (
    <Tabs.List aria-label="Ways to connect" className="flex flex-col gap-3 border-b pb-5 sm:gap-2">
      {groups.map(({ title, recipes }) => (
        <div key={title} className="grid items-baseline gap-1.5 sm:grid-cols-[7rem_minmax(0,1fr)]">
          <span className="text-xs font-medium text-muted">{title}</span>
          <div className="flex flex-wrap gap-1.5">
            {recipes.map((recipe) => (
              <Tabs.Trigger
                key={recipe.id}
                value={recipe.id}
                className={clsx(
                  "h-8 rounded-md border border-line-strong bg-surface px-2.5 font-medium whitespace-nowrap hover:bg-hover",
                  "aria-selected:border-accent aria-selected:bg-accent-soft aria-selected:text-accent",
                )}
              >
                {recipe.title}
              </Tabs.Trigger>
            ))}
          </div>
        </div>
      ))}
    </Tabs.List>
  );
}
