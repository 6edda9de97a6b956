import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { GROUP_COUNT_LIMIT } from "@/lib/api/schemas/desk";
import type { ReviewSummary } from "@/lib/contract/schema/reviews";
import { counted } from "@/lib/contract/words";
import { Badge } from "../../ui/badge";
import { Checkbox } from "../../ui/choice";
import { OperationIcon } from "../../ui/operation-icon";
import { RelativeTime } from "../../ui/relative-time";
import { StatusBadge } from "../../ui/status-badge";
import { Due } from "../desk/due";
import { StakesLines } from "../desk/stakes";
import { findingWords } from "./finding-words";

type Props = {
  review: ReviewSummary;
  href: string;
  /** How many are open in its group, itself included, and the address of those. */
  group?: { size: number; href: string };
  selected: boolean;
  onSelect: (() => void) | undefined;
};

function Blockers({ review: { status, kind, origin, findings } }: Pick<Props, "review">): ReactNode {
  if (status !== "open") return <StatusBadge status={status} />;
  if (kind === "alert") return <Badge tone="info">Alert</Badge>;
  if (kind === "act" || kind === "rule")
    return <Badge tone="warn">{kind === "act" ? "Needs approval" : "Needs an admin"}</Badge>;
  return (
    <>
      {origin === "suspension" && <Badge tone="danger">Agents suspended</Badge>}
      {findings.length === 0 && <Badge tone="ok">Ready to approve</Badge>}
      {findings.map((finding) => (
        <Badge key={finding.code} tone="warn">
          {findingWords(finding)}
        </Badge>
      ))}
    </>
  );
}

export function InboxRow({ review, href, group, selected, onSelect }: Props): ReactNode {
  const { title, kind, lineageName, requestedBy, openedAt, decision, assignee, comments } = review;
  return (
    <li
      className={clsx(
        "relative flex gap-3 px-4 py-3 -outline-offset-2 outline-accent first:rounded-t-lg last:rounded-b-lg has-[a:focus-visible]:outline-2",
        selected ? "bg-accent-soft" : "hover:bg-sunken",
      )}
    >
      <OperationIcon operation={kind} className="mt-0.5 shrink-0 text-muted" />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-1.5">
        <div className="min-w-0 flex-1 basis-72 wrap-anywhere">
          <Link
            data-review={review.id}
            href={href}
            prefetch={false}
            className="line-clamp-2 font-medium outline-none after:absolute after:inset-0"
          >
            {title}
          </Link>
          {review.alert && <p className="line-clamp-2 text-[0.8125rem]">{review.alert.message}</p>}
          <StakesLines stakes={review.stakes} />
          <p className="text-xs/5 text-muted">
            {lineageName} · {decision ? `closed by ${decision.by.name}` : `from ${requestedBy.name}`} ·{" "}
            <RelativeTime at={decision?.at ?? openedAt} />
            {assignee && !decision && ` · with ${assignee.name}`}
            {comments > 0 && ` · ${counted(comments, "comment")}`}
            {!decision && group && group.size > 1 && (
              <>
                {" · "}
                <Link prefetch={false} href={group.href} className="link relative whitespace-nowrap">
                  {group.size}
                  {group.size >= GROUP_COUNT_LIMIT && " or more"} alike
                </Link>
              </>
            )}
          </p>
        </div>
        <div className="flex flex-wrap gap-1">
          <Due review={review} />
          <Blockers review={review} />
        </div>
      </div>
      {onSelect && (
        <label className="relative -my-3 -mr-4 -ml-2 flex cursor-pointer items-center pr-4 pl-2">
          <Checkbox aria-label={`Select ${title}`} checked={selected} onChange={onSelect} />
        </label>
      )}
    </li>
  );
}
