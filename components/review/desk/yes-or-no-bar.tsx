"use client";

import { type ReactNode, useRef, useState } from "react";
import { refreshAll } from "@/components/api";
import { useCaller, useRoleNeeded } from "@/components/caller";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { useAction } from "@/components/use-action";
import { useDraft } from "@/components/use-draft";
import { useSendOnce } from "@/components/use-send-once";
import { isStemmaError } from "@/lib/client/errors";
import type { Decision, Review } from "@/lib/contract/schema/reviews";
import { useOwnRequest } from "../form/use-separate-approver";
import { useAfterDecision } from "./next-review";
import { ReasonInput } from "./reason-input";

type Props = {
  review: Review;
  verb: string;
  /** What the approval is called once it is given, and its reason unless one is typed. */
  done: string;
  /** Why this person may not approve, beside what holds for every review. */
  forbidden?: string;
};

/** The decision of a review that asks nothing but yes or no. Only a no needs a reason. */
export function YesOrNoBar({ review, verb, done, forbidden }: Props): ReactNode {
  const { id, status, decision, plan } = review;
  const { draft, edit, forget, startOver } = useDraft(id, () => ({ reason: "" }));
  const [seen, setSeen] = useState(plan?.basis);
  const [sent, setSent] = useState<string>();
  const [hint, setHint] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const { run, busy, problem } = useAction();
  const sendOnce = useSendOnce();
  const afterDecision = useAfterDecision();
  const { actor } = useCaller();
  const notReviewer = useRoleNeeded("reviewer", "decide a review");
  const ownRequest = useOwnRequest(review);
  const reason = draft.reason.trim();

  async function decide(outcome: string, body: Decision): Promise<void> {
    setSent(body.reason);
    try {
      await sendOnce("POST /reviews/{id}/decision", { params: { id }, body });
    } catch (error) {
      // The page then shows what has changed, or who has decided.
      await refreshAll();
      if (isStemmaError(error, "stale-basis", "review-closed")) return;
      throw error;
    }
    forget();
    await afterDecision(review, outcome);
  }

  function reject(): void {
    setHint(!reason);
    if (reason) void run(() => decide("Rejected", { decision: "reject", reason }));
    else field.current?.focus();
  }

  if (status !== "open") {
    const isOwn = decision?.by.id === actor.id && (sent === undefined || decision.reason === sent);
    if (isOwn || (!reason && sent === undefined)) return null;
    const dismiss = (): void => {
      startOver();
      setSent(undefined);
    };
    return (
      <div className="sticky bottom-0 z-20 border-t bg-surface p-3 sm:px-8">
        <Notice
          tone="warn"
          title={`${status === "obsolete" ? "This review ended" : `${decision?.by.name} ${status} this`} first. Your answer was not recorded.`}
          actions={
            <Button size="sm" onClick={dismiss}>
              Discard my answer
            </Button>
          }
        >
          {reason && <q>{reason}</q>}
        </Notice>
      </div>
    );
  }

  const changed = seen !== plan?.basis;
  return (
    <form
      aria-label="Decision"
      onSubmit={(event) => event.preventDefault()}
      className="sticky bottom-0 z-20 border-t bg-surface"
    >
      <div className="mx-auto max-w-6xl px-4 py-3 sm:px-8">
        <div className="flex max-w-3xl flex-wrap items-center gap-2">
          <ProblemNotice problem={problem} className="w-full" />
          {changed && (
            <Notice
              tone="warn"
              title="The facts have changed"
              className="w-full"
              actions={
                <Button size="sm" onClick={() => setSeen(plan?.basis)}>
                  I have looked again
                </Button>
              }
            >
              The page shows them as they are now. Nothing has been approved.
            </Notice>
          )}
          {hint && !reason && (
            <p role="alert" className="w-full text-xs font-medium text-warn">
              Say why you reject it. Whoever asked is told.
            </p>
          )}
          <ReasonInput
            ref={field}
            review={review}
            placeholder="Reason (needed to reject)"
            className="flex-1 basis-72"
            value={draft.reason}
            onChange={(typed) => edit({ reason: typed })}
          />
          <div className="flex gap-2 max-sm:w-full">
            <Button variant="danger" onClick={reject} disabledReason={notReviewer}>
              Reject
            </Button>
            <Button
              variant="primary"
              className="flex-1"
              busy={busy}
              disabledReason={
                forbidden ?? notReviewer ?? ownRequest ?? (changed && "Confirm that you have looked again.")
              }
              onClick={() =>
                run(() =>
                  decide(done, { decision: "approve", basis: seen ?? "", reason: reason || `${done} as asked.` }),
                )
              }
            >
              {verb}
            </Button>
          </div>
        </div>
      </div>
    </form>
  );
}
