"use client";

import type { ReactNode } from "react";
import { hasRole } from "@/lib/contract/caller";
import type { Manifest } from "@/lib/contract/schema/manifest";
import type { Resolution } from "@/lib/contract/schema/operations";
import type { Plan } from "@/lib/contract/schema/plan";
import { showValue } from "@/lib/contract/words";
import { useCaller } from "../../caller";
import { listOf } from "../../words";
import type { Party } from "../form/party";
import { Suggestion, SuggestionsNotice } from "../form/suggestion";
import type { OperationForm } from "../form/use-operation-form";
import { useSeparateApprover } from "../form/use-separate-approver";
import { AuthorityQuestion } from "./authority-question";
import { ClashQuestion } from "./clash-question";
import {
  activeIn,
  type Answer,
  answerFrom,
  type MergeFields,
  type Question,
  questionsIn,
  withAnswers,
  unfinishedIn,
  changed,
} from "./merge-fields";
import { PreferenceQuestion } from "./preference-question";
import type { QuestionProps } from "./question-card";

function describe({ rule, value, drop }: Resolution, question: Question): string {
  if (!drop) return rule === "plural" ? "keeping every value" : showValue(value);
  const dropped = drop.map(({ commitment, as }) => {
    const terms = activeIn(question).find(({ id }) => id === commitment)?.terms ?? commitment;
    return `${as === "released" ? "releasing" : "breaking"} “${terms}”`;
  });
  return listOf(dropped) || "keeping them all";
}

type Props = { form: OperationForm<MergeFields>; plan: Plan; parties: Party[]; atFork: Manifest | undefined };

export function MergeQuestions({ form, plan, parties, atFork }: Props): ReactNode {
  const { fields, edit, review } = form;
  const caller = useCaller();
  const separateApprover = useSeparateApprover(plan.children[0]?.lineageId);
  const asked = review?.request?.type === "merge" ? review.request : undefined;
  const questions = questionsIn(plan);
  const resolutionIn = (list: Resolution[] | undefined, { id }: Question): Resolution | undefined =>
    list?.find(({ finding }) => finding === id);
  const give = (added: Answer[]): void => edit(({ answers }) => ({ answers: withAnswers(answers, added) }));

  function propsFor(question: Question): QuestionProps {
    const counted = resolutionIn(asked?.resolutions, question);
    const own = fields.answers.find(({ finding }) => finding === question.id);
    const answer = own ?? (counted && answerFrom(counted, question));
    const suggested = resolutionIn(review?.suggestions.resolutions, question);
    return {
      form,
      // What the plan has settled is someone else's answer, while this person's is unfinished.
      question: own && unfinishedIn([own], plan) ? { ...question, because: undefined } : question,
      parties,
      answer,
      onAnswer: (change) => form.closed || give([changed(answer ?? { finding: question.id, reason: "" }, change)]),
      onlySuggests: !review && (separateApprover || !hasRole(caller, "reviewer")),
      suggestion: review && suggested && (
        <Suggestion
          review={review}
          about={question.ref ?? ""}
          taken={
            JSON.stringify(answer) ===
            JSON.stringify(answerFrom(suggested, question, form.closed ? undefined : review.openedAt))
          }
          onAccept={() => give([answerFrom(suggested, question, review.openedAt)])}
        >
          <span className="font-medium text-ink">{describe(suggested, question)}</span>: “{suggested.reason}”
        </Suggestion>
      ),
    };
  }

  const waiting = questions.flatMap((question) => {
    const suggested = resolutionIn(review?.suggestions.resolutions, question);
    const answered = fields.answers.some(({ finding }) => finding === question.id);
    return suggested && !answered ? [answerFrom(suggested, question, review?.openedAt)] : [];
  });
  const waitingAuthority = fields.authority ? undefined : review?.suggestions.authority;

  function acceptAll(): void {
    give(waiting);
    if (waitingAuthority) edit({ authority: waitingAuthority });
  }

  return (
    <div className="flex flex-col gap-4">
      {review && (
        <SuggestionsNotice review={review} waiting={waiting.length + (waitingAuthority ? 1 : 0)} onAccept={acceptAll} />
      )}
      {questions.map((question) => {
        const props = propsFor(question);
        if (question.code === "preference-conflict")
          return <PreferenceQuestion key={question.id} {...props} atFork={atFork} />;
        if (question.code === "commitment-conflict") return <ClashQuestion key={question.id} {...props} />;
        return (
          <AuthorityQuestion
            key={question.id}
            {...props}
            onlySuggests={!review && !hasRole(caller, "operator")}
            authority={fields.authority ?? asked?.authority}
            onChange={(authority) => {
              const side = question.sides.find(
                ({ incarnationId }) => "select" in authority && authority.select === incarnationId,
              );
              edit({ authority, selectedBranch: side?.principal });
            }}
          />
        );
      })}
    </div>
  );
}
