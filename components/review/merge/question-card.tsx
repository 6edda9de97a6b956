"use client";

import { Check, CircleDashed, Lightbulb } from "lucide-react";
import { type ReactNode, useId } from "react";
import type { Side } from "@/lib/contract/schema/plan";
import { Badge } from "../../ui/badge";
import { branchColour } from "../../ui/branch-colour";
import { Button } from "../../ui/button";
import { Card } from "../../ui/card";
import { Input } from "../../ui/field";
import { ChangeMark, changeOf } from "../form/changes-notice";
import { Dot, type Party } from "../form/party";
import type { FormState } from "../form/use-operation-form";
import type { Answer, Question } from "./merge-fields";

export type QuestionProps = {
  form: FormState;
  question: Question;
  /** The merge's parents, by branch. */
  parties: Party[];
  answer: Answer | undefined;
  onAnswer: (change: Partial<Answer>) => void;
  /** The requester's suggestion, ready to show. */
  suggestion: ReactNode;
  /** The person may not give this answer, so it will go to a reviewer as a suggestion. */
  onlySuggests: boolean;
};

export function partyOf({ principal, name, lineageId }: Side, parties: Party[]): Party {
  return parties.find(({ id }) => id === (lineageId ?? principal)) ?? { id: principal, name, colour: branchColour(0) };
}

type CardProps = Pick<QuestionProps, "form" | "question" | "onlySuggests"> & {
  kind?: string;
  title: string;
  note?: ReactNode;
  children: ReactNode;
};

export function QuestionCard({ form, question, onlySuggests, kind, title, note, children }: CardProps): ReactNode {
  const id = useId();
  const settled = question.because !== undefined;
  return (
    <Card role="group" aria-labelledby={id} data-open={settled ? undefined : ""} className="@container overflow-hidden">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-3">
        <div className="min-w-0 flex-1 basis-40 wrap-anywhere">
          <h2 id={id} className="text-[0.9375rem] font-semibold">
            <span className="font-normal text-muted">{kind}</span> {title}
          </h2>
          {note && <p className="text-xs text-muted">{note}</p>}
        </div>
        <ChangeMark kind={changeOf(form.changes, question.id)} />
        {onlySuggests && !settled ? (
          <Badge tone="accent">
            <Lightbulb aria-hidden />
            Your answer will be a suggestion
          </Badge>
        ) : (
          <Badge tone={settled ? "ok" : "warn"}>
            {settled ? <Check aria-hidden /> : <CircleDashed aria-hidden />}
            {settled ? "Settled" : "Open"}
          </Badge>
        )}
      </div>
      {children}
    </Card>
  );
}

type SettledProps = Pick<QuestionProps, "form" | "question" | "onlySuggests"> & {
  result: ReactNode;
  onOpen: () => void;
};

/** What is settled without the reviewer needs no attention, so it starts folded. */
export function Settled({ form, question, onlySuggests, result, onOpen }: SettledProps): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-4 py-3">
      <p className="min-w-0 flex-1 basis-56 wrap-anywhere">
        <span className="font-medium">{result}</span>
        <span className="block text-xs text-muted">{question.because}</span>
      </p>
      <Button size="sm" disabledReason={onlySuggests && "You may not overrule the policy here."} onClick={onOpen}>
        {form.closed ? "Show the sides" : "Decide it yourself"}
      </Button>
    </div>
  );
}

export function Sides({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap gap-px border-t bg-line">{children}</div>;
}

export function SidePanel({
  party,
  role,
  children,
}: {
  party: Party;
  role: string | null;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex min-w-0 flex-1 basis-64 flex-col gap-1.5 bg-sunken px-4 py-3 wrap-anywhere">
      <p className="flex items-center gap-2 text-xs font-medium">
        <Dot colour={party.colour} />
        {party.name}
        {role && role !== party.name && <span className="font-normal text-muted">role {role}</span>}
      </p>
      {children}
    </div>
  );
}

/** Beneath a question's choices: the suggestion, and why it was answered so. */
export function Reasoning({ form, question, answer, onAnswer, suggestion }: QuestionProps): ReactNode {
  return (
    <>
      {suggestion}
      {answer && !form.closed ? (
        <Input
          aria-label={`Reason for ${question.ref}`}
          placeholder="Why (if not the reason given below)"
          value={answer.reason}
          onChange={({ target }) => onAnswer({ reason: target.value })}
        />
      ) : (
        question.because && <p className="wrap-anywhere text-muted">{question.because}</p>
      )}
    </>
  );
}
