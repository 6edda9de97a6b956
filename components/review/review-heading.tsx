"use client";

import type { ReactNode } from "react";
import { useCaller } from "@/components/caller";
import { hasRole } from "@/lib/contract/caller";
import type { Review } from "@/lib/contract/schema/reviews";
import { fleetLink } from "../fleet/links";
import { useFleet } from "../fleet/use-fleet";
import { LinkButton } from "../ui/button";
import { Notice } from "../ui/notice";
import { PageHeader } from "../ui/page";
import { RelativeTime } from "../ui/relative-time";
import { StatusBadge } from "../ui/status-badge";
import { withQuery } from "../with-query";
import { capitalise } from "../words";
import { AlikePanel } from "./desk/alike-panel";
import { MakeRule } from "./desk/make-rule";
import { hasAlike, useInboxFilter } from "./desk/next-review";
import { TeamBar } from "./desk/team-bar";
import { explorerLink } from "./links";

const ORIGINS = {
  suspension: {
    title: "These replicas acted without a common order",
    text: "They are now separate authors, and none of them can act until this fork is approved.",
  },
  observed: {
    title: "This fork has already happened",
    text: "It was found in imported history. Its children share these promises until you assign them.",
  },
};

function Outcome({ review }: { review: Review }): ReactNode {
  const { status, origin, decision } = review;
  if (status === "open") {
    if (origin === "request" || review.kind !== "fork") return null;
    return (
      <Notice tone={origin === "suspension" ? "warn" : "info"} title={ORIGINS[origin].title}>
        {ORIGINS[origin].text}
      </Notice>
    );
  }
  const title = decision && (
    <>
      {status === "obsolete" ? "Became obsolete" : `${capitalise(status)} by ${decision.by.name}`}{" "}
      <RelativeTime at={decision.at} />
    </>
  );
  return (
    <Notice tone={status === "approved" ? "ok" : "neutral"} title={title ?? capitalise(status)}>
      {decision && <p className="whitespace-pre-wrap">{decision.reason}</p>}
      {decision && <p className="mt-1 text-xs text-muted">Event {decision.seq} in the lineage&rsquo;s log.</p>}
    </Notice>
  );
}

/** What is asked, of which lineage and by whom; and, once it is decided, by whom and why. */
export function ReviewHeading({ review, actions }: { review: Review; actions?: ReactNode }): ReactNode {
  const { lineageId, status } = review;
  const fleet = useFleet(review.fleetId).data;
  const isReviewer = hasRole(useCaller(), "reviewer");
  const isDecided = isReviewer && (status === "approved" || status === "rejected");
  const made = status === "approved" ? review.plan?.children[0]?.id : undefined;
  return (
    <>
      <PageHeader
        title={review.title}
        trail={[
          { href: withQuery("/reviews", useInboxFilter()), label: "Reviews" },
          ...(fleet ? [{ href: fleetLink(fleet.id), label: fleet.name }] : []),
          { href: explorerLink(lineageId), label: review.lineageName },
        ]}
        description={
          <>
            <StatusBadge status={status} className="mr-2 align-text-bottom" />
            {review.rule
              ? "Proposed"
              : review.act || (review.request && review.origin === "request")
                ? "Asked"
                : "Raised"}{" "}
            by {review.requestedBy.name}
            {review.requestedBy.kind === "agent" && " (an agent)"} <RelativeTime at={review.openedAt} />
            {review.reason && <q className="mt-1.5 block wrap-anywhere text-ink">{review.reason}</q>}
          </>
        }
        actions={
          <>
            {actions}
            {isDecided && status === "approved" && <MakeRule review={review} />}
            <LinkButton
              size="sm"
              href={explorerLink(lineageId, made ?? review.alert?.incarnationId ?? review.parents[0])}
            >
              Open in the explorer
            </LinkButton>
          </>
        }
      />
      {status === "open" && <TeamBar review={review} />}
      <Outcome review={review} />
      {isDecided && hasAlike(review) && <AlikePanel review={review} />}
    </>
  );
}
