"use client";

import { mayPass } from "@/lib/client/failure";
import type { Review } from "@/lib/contract/schema/reviews";
import { counted } from "@/lib/contract/words";
import { CircleCheck, CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { useCaller, useRoleNeeded } from "../../caller";
import { Button } from "../../ui/button";
import { Input } from "../../ui/field";
import { ProblemNotice } from "../../ui/problem-notice";
import type { FormState } from "./use-operation-form";
import { useSeparateApprover } from "./use-separate-approver";
import { useSubmission } from "./use-submission";

export type DecisionProps = {
  /** The main button: "Fork". */
  verb: string;
  /** How far the plan has come: "2 of 3 settled". */
  tally?: string;
  /** Why the fields cannot be sent as they stand, such as a missing name. */
  incomplete?: string | false;
  needsReason?: boolean;
};

function whyNotRejectable({ origin, kind, request }: Review): string | false {
  const fact =
    (origin === "suspension" && "The split has already happened") ||
    (kind === "clash" && "The promises have been made") ||
    (request?.type === "merge" && request.alreadyMet && "The branches have already met");
  return fact ? `${fact}, so it cannot be rejected.` : false;
}

export function DecisionBar(props: DecisionProps & { form: FormState }): ReactNode {
  const { form, verb, tally, incomplete } = props;
  const { plan, review, changes } = form;
  const { submit, reject, busy, problem } = useSubmission(form);
  const forbidden = useRoleNeeded(review ? "reviewer" : "operator", review ? "decide a review" : "record this");
  const { actor } = useCaller();
  const isRequester = review?.requestedBy.kind === actor.kind && review.requestedBy.id === actor.id;
  const ownRequest = useSeparateApprover(isRequester ? review.lineageId : undefined);
  const needsReason = Boolean(review || props.needsReason);
  const noReason = needsReason && !form.reason.trim() && "Give a reason first. It goes on the record.";
  const blocked = plan?.verdict === "blocked" && `Settle ${counted(plan.findings.length, "more question")} first.`;
  const unready =
    forbidden ||
    (ownRequest && "The policy asks for an approver other than you, the requester.") ||
    incomplete ||
    form.problem?.message ||
    (changes && "Confirm that you have seen what changed.");
  const cannotSubmit = unready || (!plan && "The plan is being compiled.") || blocked || noReason;
  const unreached = form.problem && mayPass(form.problem);
  const ready = plan?.verdict === "permitted" && !form.problem && !incomplete;

  return (
    <form
      aria-label="Decision"
      onSubmit={(event) => {
        event.preventDefault();
        if (!cannotSubmit) submit();
      }}
      className="sticky bottom-0 z-20 border-t bg-surface"
    >
      <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-2 px-4 py-3 sm:px-8">
        <ProblemNotice problem={form.problem} onRetry={unreached ? form.recompile : undefined} className="w-full" />
        {!form.problem && <ProblemNotice problem={problem} className="w-full" />}
        {changes && (
          <div className="flex w-full items-center justify-between gap-3 rounded-lg bg-warn-soft py-1.5 pr-1.5 pl-3">
            <a href="#changes" className="font-medium text-warn underline underline-offset-2">
              The facts have changed
            </a>
            <Button size="sm" onClick={form.acceptChanges}>
              I have seen the changes
            </Button>
          </div>
        )}
        {incomplete && <p className="w-full text-xs font-medium text-warn">{incomplete}</p>}
        <Input
          aria-label="Reason"
          placeholder={needsReason ? "Reason, for the record" : "Reason (optional)"}
          className="w-full md:order-1 md:ml-auto md:w-auto md:max-w-md md:flex-1"
          value={form.reason}
          onChange={({ target }) => form.setReason(target.value)}
        />
        <p role="status" className="flex min-w-0 items-center gap-1.5 font-medium max-md:flex-1 md:mr-4">
          {ready ? (
            <CircleCheck aria-hidden className="size-4 shrink-0 text-ok" />
          ) : (
            <CircleDashed aria-hidden className="size-4 shrink-0 text-warn" />
          )}
          {form.problem
            ? unreached
              ? "Not checked yet"
              : "Not possible as it stands"
            : plan
              ? (tally ?? (ready ? "Ready" : incomplete ? "Not finished" : "Blocked"))
              : "Compiling"}
        </p>
        <div className="flex items-center gap-2 md:order-2">
          {review && (
            <Button
              variant="danger"
              onClick={reject}
              disabledReason={forbidden || whyNotRejectable(review) || noReason}
            >
              Reject
            </Button>
          )}
          {!review && blocked && (
            <Button onClick={submit} busy={busy} disabledReason={unready || noReason}>
              Send for review
            </Button>
          )}
          <Button type="submit" variant="primary" busy={busy} disabledReason={cannotSubmit}>
            {verb}
          </Button>
        </div>
      </div>
    </form>
  );
}
