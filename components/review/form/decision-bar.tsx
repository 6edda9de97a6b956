"use client";

import { mayPass } from "@/lib/client/failure";
import type { Review } from "@/lib/contract/schema/reviews";
import { counted } from "@/lib/contract/words";
import { CircleCheck, CircleDashed } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useRoleNeeded } from "../../caller";
import { Button } from "../../ui/button";
import { ProblemNotice } from "../../ui/problem-notice";
import { ReasonInput } from "../desk/reason-input";
import type { FormState } from "./use-operation-form";
import { useOwnRequest } from "./use-separate-approver";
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

const NEEDS = ["fields", "changes", "answers", "reason"] as const;
type Need = (typeof NEEDS)[number];

/** A field that is needed and empty, or else the first control of the first question that is marked `data-open`. */
function firstOpenControl(): HTMLElement | null {
  const unanswered = [...document.querySelectorAll("main [data-open] fieldset")].find(
    (group) => group.querySelector("[type=radio]") && !group.querySelector(":checked"),
  );
  return (
    document.querySelector("main :is(input, textarea):is(:invalid, [aria-invalid=true])") ??
    unanswered?.querySelector("input") ??
    document.querySelector("main [data-open] :is(input, select, button)")
  );
}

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
  const ownRequest = useOwnRequest(review);
  const reasonField = useRef<HTMLInputElement>(null);
  const seenButton = useRef<HTMLButtonElement>(null);
  const [pressed, setPressed] = useState<Need>();
  const needsReason = Boolean(review || props.needsReason);
  const noReason = needsReason && !form.reason.trim() && "Give a reason first. It goes on the record.";
  const blocked = plan?.verdict === "blocked" && `Settle ${counted(plan.findings.length, "more question")} first.`;
  const impossible =
    forbidden || ownRequest || (!incomplete && (form.problem?.message || (!plan && "The plan is being compiled.")));

  const needs = {
    fields: incomplete,
    changes: changes && "Confirm that you have seen what changed.",
    answers: blocked,
    reason: noReason,
  };
  /** A button that still needs something stays enabled, and leads to the first thing that is missing. */
  function attempt(act: () => void, ...spared: Need[]): void {
    const missing = NEEDS.find((need) => needs[need] && !spared.includes(need));
    setPressed(missing);
    if (!missing) return act();
    const place =
      missing === "reason" ? reasonField.current : missing === "changes" ? seenButton.current : firstOpenControl();
    place?.focus({ preventScroll: true });
    place?.scrollIntoView({ block: "center" });
  }
  const hint = incomplete || (pressed && needs[pressed]);
  // The plan may lag behind the last click. The server then judges an approval's answers as they are now.
  const press = (): void => (review && form.pending ? attempt(submit, "answers") : attempt(submit));
  const unreached = form.problem && mayPass(form.problem);
  const ready = plan?.verdict === "permitted" && !form.problem && !incomplete;

  return (
    <form
      aria-label="Decision"
      onSubmit={(event) => {
        event.preventDefault();
        if (!impossible) press();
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
            <Button ref={seenButton} size="sm" onClick={form.acceptChanges}>
              I have seen the changes
            </Button>
          </div>
        )}
        {hint && (
          <p aria-live="polite" className="w-full text-xs font-medium text-warn">
            {hint}
          </p>
        )}
        <ReasonInput
          ref={reasonField}
          review={review}
          placeholder={needsReason ? "Reason, for the record" : "Reason (optional)"}
          className="w-full md:order-1 md:ml-auto md:w-auto md:max-w-md md:flex-1"
          value={form.reason}
          onChange={form.setReason}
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
              onClick={() => attempt(reject, "fields", "changes", "answers")}
              disabledReason={forbidden || whyNotRejectable(review)}
            >
              Reject
            </Button>
          )}
          {!review && blocked && (
            <Button onClick={() => attempt(submit, "answers")} busy={busy} disabledReason={impossible}>
              Send for review
            </Button>
          )}
          <Button type="submit" variant="primary" busy={busy} disabledReason={impossible}>
            {verb}
          </Button>
        </div>
      </div>
    </form>
  );
}
