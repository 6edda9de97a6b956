"use client";

import type { Plan } from "@/lib/contract/schema/plan";
import type { ReactNode } from "react";
import { plainProblem } from "../../plain-problem";
import { Button } from "../../ui/button";
import { Notice } from "../../ui/notice";
import { SkeletonRows } from "../../ui/skeleton";
import { Comments } from "../desk/comments";
import { ReviewHeading } from "../review-heading";
import { ChangesNotice } from "./changes-notice";
import { CurlButton } from "./curl-button";
import { DecisionBar, type DecisionProps } from "./decision-bar";
import { FormColumns, FormPage, LiveHeader, type LiveHeading } from "./form-layout";
import { OvertakenNotice } from "./overtaken-notice";
import { PlanNotes } from "./plan-notes";
import type { FormState } from "./use-operation-form";
import { useRecovery } from "./use-recovery";

type Props = DecisionProps & {
  form: FormState;
  /** Used when the form is not a review's. */
  heading: LiveHeading;
  preview: (plan: Plan) => ReactNode;
  diagram?: ReactNode;
  children: ReactNode;
};

/** What every operation's form has: its heading, its questions beside the preview, and the decision beneath. */
export function FormFrame({ form, heading, preview, diagram, children, ...decision }: Props): ReactNode {
  const { plan, review, closed, changes } = form;
  useRecovery(form, heading.lineageId);
  // A finding without sides is a refusal that the form has no control for.
  const obstacles = closed ? [] : (plan?.findings.filter(({ sides }) => sides.length === 0) ?? []);
  const actions = !closed && (
    <>
      {form.touched && (
        <Button size="sm" variant="ghost" onClick={form.startOver}>
          Start over
        </Button>
      )}
      <CurlButton form={form} />
    </>
  );
  const noPlan = closed || form.problem ? <p className="text-muted">There is no plan to show.</p> : <SkeletonRows />;

  return (
    <>
      <FormPage>
        {review ? <ReviewHeading review={review} actions={actions} /> : <LiveHeader {...heading} actions={actions} />}
        {review && form.overtaken && (
          <OvertakenNotice review={review} overtaken={form.overtaken} onDismiss={form.startOver} />
        )}
        {changes && <ChangesNotice changes={changes} />}
        {obstacles.map(({ id, message }) => (
          <Notice key={id} tone="warn">
            {plainProblem(message)}
          </Notice>
        ))}
        <FormColumns
          busy={form.pending}
          footer={
            <div className="flex min-w-0 flex-col gap-8 empty:hidden">
              {review && <Comments review={review} />}
              {diagram}
            </div>
          }
          asideTitle={review?.status === "approved" ? "Result" : closed ? "What was asked" : "Preview"}
          aside={
            plan ? (
              <>
                {form.problem && (
                  <p className="text-xs font-medium text-warn">
                    This is the last preview that could be made. It may not show your latest changes.
                  </p>
                )}
                {preview(plan)}
                {(!closed || review?.status === "approved") && <PlanNotes plan={plan} />}
              </>
            ) : (
              noPlan
            )
          }
        >
          {children}
        </FormColumns>
      </FormPage>
      {!closed && <DecisionBar form={form} {...decision} />}
    </>
  );
}
