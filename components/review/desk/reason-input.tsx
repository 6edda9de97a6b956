"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useApi } from "@/components/api";
import { useCaller } from "@/components/caller";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Menu, MenuItem, MenuLabel } from "@/components/ui/menu";
import { isErased } from "@/lib/contract/events/redact";
import { unique } from "@/lib/contract/lists";
import type { Review } from "@/lib/contract/schema/reviews";
import { clipped } from "@/lib/contract/words";

const OFFERED = 8;

/** The latest reasons given for such reviews, one's own first. They are read from the log, so an erased one is gone. */
function RecentReasons({
  review: { kind, fleetId },
  onPick,
}: {
  review: Review;
  onPick(reason: string): void;
}): ReactNode {
  const { actor } = useCaller();
  const query = { kind, fleet: fleetId, order: "desc", limit: 50, brief: true } as const;
  const lists = [
    useApi("GET /reviews", { query: { ...query, status: "approved" } }),
    useApi("GET /reviews", { query: { ...query, status: "rejected" } }),
  ];
  const decisions = lists
    .flatMap(({ data }) => data?.items ?? [])
    .flatMap(({ decision }) => (decision && !isErased(decision.reason) ? decision : []))
    .sort((a, b) => Number(b.by.id === actor.id) - Number(a.by.id === actor.id) || b.at.localeCompare(a.at));
  const reasons = unique(decisions.map(({ reason }) => reason)).slice(0, OFFERED);

  if (reasons.length === 0) {
    const failed = lists.some(({ error }) => error);
    return (
      <MenuLabel>
        {failed
          ? "They cannot be read just now"
          : lists.some(({ data }) => !data)
            ? "Looking…"
            : "None has been given yet"}
      </MenuLabel>
    );
  }
  return reasons.map((reason) => (
    <MenuItem key={reason} onSelect={() => onPick(reason)}>
      {clipped(reason, 200)}
    </MenuItem>
  ));
}

type Props = Pick<ComponentProps<"input">, "ref" | "placeholder" | "className"> & {
  review: Review | undefined;
  value: string;
  onChange(reason: string): void;
};

export function ReasonInput({ review, className, onChange, ...input }: Props): ReactNode {
  return (
    <div className={clsx("flex min-w-0 gap-1", className)}>
      <Input {...input} aria-label="Reason" className="flex-1" onChange={({ target }) => onChange(target.value)} />
      {review && (
        <Menu
          trigger={
            <Button variant="ghost">
              Recent <ChevronDown aria-hidden />
            </Button>
          }
        >
          <RecentReasons review={review} onPick={onChange} />
        </Menu>
      )}
    </div>
  );
}
