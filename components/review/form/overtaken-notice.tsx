import type { Review } from "@/lib/contract/schema/reviews";
import type { ReactNode } from "react";
import { Button } from "../../ui/button";
import { Card } from "../../ui/card";
import { Table, Td, Th } from "../../ui/table";
import { type WordedAnswers, answersIn, fatesIn } from "@/lib/contract/reviews/answer-words";
import type { Overtaken } from "./use-operation-form";

function theirAnswers({ status, request, plan }: Review): WordedAnswers {
  if (status !== "approved" || !plan) return new Map();
  return request ? answersIn(request, plan) : fatesIn(plan);
}

/** The review was closed while this person was answering it. */
export function OvertakenNotice({
  review,
  overtaken,
  onDismiss,
}: {
  review: Review;
  overtaken: Overtaken;
  onDismiss(): void;
}): ReactNode {
  const { status, decision } = review;
  const rival = status === "obsolete" ? undefined : decision?.by.name;
  const theirs = theirAnswers(review);
  const mine = overtaken.answers;
  const unanswered = status === "approved" ? "Left to the policy" : status === "rejected" ? "Rejected" : "";
  const rows = [...new Map([...mine, ...theirs])]
    .map(([key, { question }]) => ({
      key,
      question,
      yours: mine.get(key)?.answer,
      recorded: theirs.get(key)?.answer ?? unanswered,
    }))
    .filter(({ key, yours, recorded }) => !key.startsWith("child ") || (status === "approved" && yours !== recorded));
  if (overtaken.reason)
    rows.push({ key: "reason", question: "Reason", yours: overtaken.reason, recorded: decision?.reason ?? "" });

  return (
    <Card role="alert" className="overflow-hidden border-warn">
      <div className="flex flex-wrap items-center justify-between gap-2 bg-warn-soft px-4 py-3">
        <p className="font-medium text-warn">
          {rival ? `${rival} decided this first.` : "This review ended before it was decided."} Your answers were not
          recorded.
        </p>
        <Button size="sm" onClick={onDismiss}>
          Discard my answers
        </Button>
      </div>
      <Table
        label="Your answers beside what was recorded"
        className="table-fixed [&_td]:align-top [&_td]:wrap-anywhere"
      >
        <thead>
          <tr>
            <Th>Question</Th>
            <Th>You</Th>
            <Th className="truncate">{rival ?? "Recorded"}</Th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, question, yours, recorded }) => (
            <tr key={key}>
              <Td className="text-muted">{question}</Td>
              <Td className={yours ? undefined : "text-faint"}>{yours ?? "No answer"}</Td>
              <Td>{recorded}</Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}
