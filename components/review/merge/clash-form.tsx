"use client";

import { PROMISE_STATUS } from "@/components/words";
import { uniqueBy } from "@/lib/contract/lists";
import type { Side } from "@/lib/contract/schema/plan";
import type { Review } from "@/lib/contract/schema/reviews";
import type { ReactNode } from "react";
import { branchColour } from "../../ui/branch-colour";
import { Notice } from "../../ui/notice";
import { PromiseBadge, StatusBadge } from "../../ui/status-badge";
import { FormFrame } from "../form/form-frame";
import { partiesOf } from "../form/party";
import { useOperationForm } from "../form/use-operation-form";
import { fatesBegunIn, type MergeFields, mergeRequest, questionsIn, unfinishedIn } from "./merge-fields";
import { MergeQuestions } from "./merge-questions";

function Outcome({ sides, closed }: { sides: Side[]; closed: boolean }): ReactNode {
  return (
    <ul aria-label="Promises" className="flex flex-col gap-2 text-[0.8125rem]">
      {sides.map(
        ({ name, commitment, fate }, index) =>
          commitment && (
            <li
              key={index}
              className="flex flex-col items-start gap-1 rounded-lg border bg-surface px-3 py-2 wrap-anywhere"
            >
              <span className="text-xs text-muted">
                {name} · to {commitment.creditor}
              </span>
              {fate === "released" || fate === "violated" ? (
                <s className="text-muted">{commitment.terms}</s>
              ) : (
                commitment.terms
              )}
              {fate === "kept" ? (
                <StatusBadge
                  status="kept"
                  label={
                    commitment.status === "active"
                      ? "Still stands"
                      : `Left standing, and since ${PROMISE_STATUS[commitment.status].toLowerCase()}`
                  }
                />
              ) : !fate && commitment.status === "active" && !closed ? (
                <StatusBadge status="undecided" />
              ) : (
                <PromiseBadge status={fate ?? commitment.status} />
              )}
            </li>
          ),
      )}
    </ul>
  );
}

/** A clash across a fleet's conversations. It is the merge form with its one question about promises. */
export function ClashForm({ review }: { review: Review }): ReactNode {
  const form = useOperationForm<MergeFields>({
    name: review.id,
    review,
    blank: () => ({ childId: review.id, name: "", answers: [] }),
    requestOf: (fields, plan, reason) => mergeRequest([], fields, plan, reason),
    begunIn: fatesBegunIn,
  });
  const { plan, closed } = form;
  const sides = (plan && questionsIn(plan)[0]?.sides) ?? [];
  const conversations = uniqueBy(
    sides.flatMap(({ lineageId: id, name }) => (id ? { id, name } : [])),
    ({ id }) => id,
  );
  const parties = partiesOf(conversations, (_, index = 0) => branchColour(index));
  return (
    <FormFrame
      form={form}
      heading={{ lineageId: review.lineageId, title: review.title }}
      verb="Settle"
      incomplete={plan && unfinishedIn(form.fields.answers, plan)}
      tally={plan?.verdict === "permitted" ? "Every promise is decided" : "Decide each promise"}
      preview={() => <Outcome sides={sides} closed={closed} />}
    >
      {!closed && plan && (
        <Notice title={questionsIn(plan)[0]?.message}>
          It cannot be carried out until you decide. Nothing holds up what was promised before it. Its agent can read
          your reason, so leave out other customers’ details.
        </Notice>
      )}
      {plan && <MergeQuestions form={form} plan={plan} parties={parties} atFork={undefined} />}
    </FormFrame>
  );
}
