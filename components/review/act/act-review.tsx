"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api";
import { useRoleNeeded } from "@/components/caller";
import { Mention } from "@/components/fleet/mention";
import { ConfirmDialog } from "@/components/settings/confirm-dialog";
import { Button } from "@/components/ui/button";
import { Card, CardBody } from "@/components/ui/card";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { PromiseBadge } from "@/components/ui/status-badge";
import { totalInPolicyWords } from "@/lib/contract/acts/limits";
import { isAbove } from "@/lib/contract/acts/rules";
import { showAmount } from "@/lib/contract/amounts";
import type { ActInReview, Review } from "@/lib/contract/schema/reviews";
import { Comments } from "../desk/comments";
import { YesOrNoBar } from "../desk/yes-or-no-bar";
import { CommitmentLine } from "../form/commitment-line";
import { ReviewHeading } from "../review-heading";
import { TargetPast } from "./target-past";

type Props = { review: Review; act: ActInReview };

function groundInWords(
  ground: ActInReview["grounds"][number],
  { amount, approveAbove }: ActInReview,
  isOpen: boolean,
): string {
  if (ground === "repeat") return "It has been done before, and this would do it again.";
  if (ground === "always") return "The policy asks a person about every such act.";
  const isStillAbove = isOpen && amount && approveAbove && isAbove(amount, approveAbove);
  return isStillAbove
    ? `The policy asks a person above ${showAmount({ ...amount, value: approveAbove })}.`
    : "The policy asked a person because of its amount.";
}

function Request({ review, act }: Props): ReactNode {
  const { amount, action, target, summary, promise, totals } = act;
  return (
    <Card>
      <CardBody className="flex flex-col gap-1 wrap-anywhere">
        {amount && <p className="text-3xl font-semibold tracking-tight tabular-nums">{showAmount(amount)}</p>}
        <p className="text-[0.9375rem]">
          <span className="font-mono text-sm">{action}</span> on <Mention text={target} />
          {act.for && (
            <>
              {" "}
              for <Mention text={act.for} />
            </>
          )}
        </p>
        {summary && (
          <p className="mt-1 text-[0.9375rem] whitespace-pre-wrap">
            <span className="text-muted">The agent says:</span> <q>{summary}</q>
          </p>
        )}
      </CardBody>
      <dl className="grid gap-x-6 border-t px-4 py-3 wrap-anywhere sm:grid-cols-[auto_1fr] sm:gap-y-2 [&_dt]:text-muted max-sm:[&_dt]:text-xs max-sm:[&_dt:not(:first-child)]:mt-2">
        <dt>Why a person</dt>
        <dd>{act.grounds.map((ground) => groundInWords(ground, act, review.status === "open")).join(" ")}</dd>
        <dt>The promise</dt>
        <dd>
          {promise ? (
            <>
              {promise.terms} <PromiseBadge status={promise.status} />
              <CommitmentLine commitment={promise} />
            </>
          ) : (
            "The agent names none that this would keep."
          )}
        </dd>
        {amount && totals.length > 0 && (
          <>
            <dt>Spent so far</dt>
            <dd>
              {totals.map((total, index) => (
                <p key={index}>
                  <span className="tabular-nums">{showAmount({ ...amount, value: total.spent })}</span> of{" "}
                  {showAmount({ ...amount, value: total.max })} {totalInPolicyWords(total)}
                </p>
              ))}
            </dd>
          </>
        )}
      </dl>
    </Card>
  );
}

function Lift({ review: { id } }: Pick<Props, "review">): ReactNode {
  const notReviewer = useRoleNeeded("reviewer", "lift a rejection");
  return (
    <ConfirmDialog
      title="Let it be asked for again?"
      description="This approves nothing. If the agent asks again, the policy decides whether a person is needed."
      action="Lift the rejection"
      trigger={
        <Button size="sm" disabledReason={notReviewer}>
          Lift it
        </Button>
      }
      onConfirm={({ reason = "" }) =>
        api.call("POST /reviews/{id}/lift", { params: { id }, body: { reason } }).then(() => "Lifted the rejection")
      }
    >
      <Field label="Reason">
        <Input name="reason" required />
      </Field>
    </ConfirmDialog>
  );
}

/** What a decision has come to since. */
function Since({ review, act: { state, lapsesAt, lifted } }: Props): ReactNode {
  if (state === "denied")
    return (
      <Notice actions={<Lift review={review} />}>
        This action, target and amount stay refused in this lineage, under any key.
      </Notice>
    );
  if (lifted)
    return (
      <Notice>
        {lifted.by.name} lifted the rejection <RelativeTime at={lifted.at} />: <q>{lifted.reason}</q>
      </Notice>
    );
  if (state === "spent") return <Notice>The act has happened, and the approval is spent.</Notice>;
  if (state === "void")
    return <Notice>The act has been repeated since this was asked, so the approval is void.</Notice>;
  if (!lapsesAt) return null;
  return (
    <Notice>
      The act is not confirmed. The approval {state === "lapsed" ? "lapsed" : "lapses"} <RelativeTime at={lapsesAt} />.
    </Notice>
  );
}

/** One act that waits for a person's yes or no. */
export function ActReview({ review, act }: Props): ReactNode {
  return (
    <>
      <Page narrow>
        <ReviewHeading review={review} />
        <Since review={review} act={act} />
        {review.plan?.controls.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
        <Request review={review} act={act} />
        <TargetPast act={act} />
        <Comments review={review} />
      </Page>
      <YesOrNoBar review={review} verb={act.amount ? `Approve ${showAmount(act.amount)}` : "Approve"} done="Approved" />
    </>
  );
}
