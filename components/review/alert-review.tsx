"use client";

import Link from "next/link";
import { type FormEvent, type ReactNode, useState } from "react";
import type { Alert, Review } from "@/lib/contract/schema/reviews";
import { api, useApi } from "../api";
import { useRoleNeeded } from "../caller";
import { ActDetails } from "../fleet/act-details";
import { Mention } from "../fleet/mention";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card, CardBody } from "../ui/card";
import { Input } from "../ui/field";
import { Page } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { StatusBadge } from "../ui/status-badge";
import { useAction } from "../use-action";
import { Comments } from "./desk/comments";
import { useAfterDecision } from "./desk/next-review";
import { EffectActions } from "./effect-actions";
import { explorerLink } from "./links";
import { OverlappingWrites } from "./overlapping-writes";
import { ReviewHeading } from "./review-heading";

export function acknowledge(reviewId: string, reason: string): Promise<unknown> {
  return api.call("POST /reviews/{id}/decision", {
    params: { id: reviewId },
    body: { decision: "acknowledge", reason: reason.trim() || "Seen." },
  });
}

function Acknowledgement({ review }: { review: Review }): ReactNode {
  const [reason, setReason] = useState("");
  const { run, busy, problem } = useAction();
  const afterDecision = useAfterDecision();
  const notReviewer = useRoleNeeded("reviewer", "acknowledge an alert");

  function submit(event: FormEvent): void {
    event.preventDefault();
    void run(async () => {
      await acknowledge(review.id, reason);
      await afterDecision(review, "Acknowledged");
    });
  }

  return (
    <form aria-label="Decision" onSubmit={submit} className="flex flex-wrap gap-2">
      <ProblemNotice problem={problem} className="w-full" />
      <Input
        aria-label="Reason"
        placeholder="What you did about it (optional)"
        className="flex-1 basis-56"
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      <Button type="submit" variant="primary" busy={busy} disabledReason={notReviewer}>
        Acknowledge
      </Button>
    </form>
  );
}

/** An alert blocks nothing. A reviewer reads it, and says that they have. */
export function AlertReview({ review, alert }: { review: Review; alert: Alert }): ReactNode {
  const manifest = useApi("GET /incarnations/{id}", { params: { id: alert.incarnationId } }).data;

  function describe(ref: string): ReactNode {
    const effect = manifest?.effects.find(({ key }) => key === ref);
    const commitment = manifest?.commitments.find(({ id }) => id === ref);
    if (effect)
      return (
        <>
          {effect.action} on <Mention text={effect.target} /> <StatusBadge status={effect.status} />
          <ActDetails effect={effect} />
          <div className="mt-1 empty:hidden">
            <EffectActions effect={effect} />
          </div>
        </>
      );
    return commitment?.terms ?? <Badge mono>{ref}</Badge>;
  }

  return (
    <Page narrow>
      <ReviewHeading review={review} />
      <Card>
        <CardBody className="text-[0.9375rem]/6 wrap-anywhere whitespace-pre-wrap">{alert.message}</CardBody>
        {alert.code === "work-overlapped" ? (
          <OverlappingWrites reviewId={review.id} />
        ) : (
          <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-2 border-t p-4 wrap-anywhere">
            <dt className="text-muted">Incarnation</dt>
            <dd>
              <Link className="link" href={explorerLink(review.lineageId, alert.incarnationId)}>
                {manifest?.name ?? alert.incarnationId}
              </Link>{" "}
              {manifest && <StatusBadge status={manifest.status} />}
            </dd>
            {alert.refs.length > 0 && (
              <>
                <dt className="text-muted">About</dt>
                <dd className="flex flex-col gap-1">
                  {alert.refs.map((ref) => (
                    <div key={ref}>{describe(ref)}</div>
                  ))}
                </dd>
              </>
            )}
          </dl>
        )}
      </Card>
      {review.status === "open" && <Acknowledgement review={review} />}
      <Comments review={review} />
    </Page>
  );
}
