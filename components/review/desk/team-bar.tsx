"use client";

import { ChevronDown, Eye, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import { api, refreshAll, useApi } from "@/components/api";
import { useCaller } from "@/components/caller";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { useAction } from "@/components/use-action";
import { listOf } from "@/components/words";
import { hasRole } from "@/lib/contract/caller";
import type { Review } from "@/lib/contract/schema/reviews";
import { counted } from "@/lib/contract/words";
import { Due } from "./due";

const HEARTBEAT_MS = 10_000;

/** Who has an open review, when it is due, and who else is looking at it. */
export function TeamBar({ review }: { review: Review }): ReactNode {
  const { id, assignee } = review;
  const caller = useCaller();
  const isReviewer = hasRole(caller, "reviewer");
  const reviewers = useApi("GET /reviewers", isReviewer ? {} : null).data?.items ?? [];
  const present = useSWR(["presence", id], () => api.call("POST /reviews/{id}/presence", { params: { id } }), {
    refreshInterval: HEARTBEAT_MS,
  }).data?.others;
  const { run, busy, problem } = useAction();

  const assign = (to: string | null): Promise<void> =>
    run(() =>
      api
        .call("POST /reviews/{id}/assignment", { params: { id }, body: { to, instead: assignee?.id ?? null } })
        .finally(refreshAll),
    );
  const isMine = assignee?.id === caller.actor.id;
  const others = reviewers.filter((one) => one.id !== caller.actor.id && one.id !== assignee?.id);

  return (
    <div role="group" aria-label="Who has it" className="-mt-2 flex flex-wrap items-center gap-x-3 gap-y-2">
      <p className="flex items-center gap-1.5 wrap-anywhere text-muted">
        <UserRound aria-hidden className="size-4 shrink-0" />
        {assignee ? `${isMine ? "You have" : `${assignee.name} has`} this review` : "Unassigned"}
      </p>
      {isReviewer && (
        <div className="flex gap-1.5">
          <Button size="sm" busy={busy} onClick={() => assign(isMine ? null : "me")}>
            {isMine ? "Put it back" : "Take it"}
          </Button>
          {others.length > 0 && (
            <Menu
              align="start"
              trigger={
                <Button size="sm">
                  Assign <ChevronDown aria-hidden />
                </Button>
              }
            >
              {others.map((one) => (
                <MenuItem key={one.id} onSelect={() => assign(one.id)}>
                  {one.name}
                </MenuItem>
              ))}
            </Menu>
          )}
        </div>
      )}
      <Due review={review} />
      {review.comments > 0 && (
        <a href="#comments" className="link text-xs">
          {counted(review.comments, "comment")}
        </a>
      )}
      {present && present.length > 0 && (
        <Badge tone="info">
          <Eye aria-hidden />
          {listOf(present)} also {present.length > 1 ? "have" : "has"} it open
        </Badge>
      )}
      <ProblemNotice problem={problem} className="w-full" />
    </div>
  );
}
