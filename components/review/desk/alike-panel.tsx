"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { asProblem, refreshAll, useApi } from "@/components/api";
import { plainProblem } from "@/components/plain-problem";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/choice";
import { Notice } from "@/components/ui/notice";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { useAction } from "@/components/use-action";
import { useSendOnce } from "@/components/use-send-once";
import { listOf } from "@/components/words";
import type { Alike } from "@/lib/api/schemas/desk";
import { mayPass } from "@/lib/client/failure";
import { showAmount, sumsOf } from "@/lib/contract/amounts";
import type { Review } from "@/lib/contract/schema/reviews";
import { counted } from "@/lib/contract/words";
import { useGoOn } from "./next-review";
import { StakesLines } from "./stakes";

type Item = Alike["items"][number];

function AlikeRow({ item, checked, onToggle }: { item: Item; checked: boolean; onToggle(): void }): ReactNode {
  const { review, decision, answers, caution } = item;
  return (
    <li className="flex gap-3 px-4 py-2.5">
      <Checkbox
        aria-label={`Apply to ${review.title} in ${review.lineageName}`}
        className="mt-0.5"
        checked={checked}
        disabled={!decision}
        onChange={onToggle}
      />
      <div className="grid min-w-0 flex-1 gap-x-6 gap-y-1 wrap-anywhere @2xl:grid-cols-2">
        <div>
          <Link prefetch={false} href={`/reviews/${review.id}`} className="link">
            {review.lineageName}
          </Link>
          {review.kind === "act" && <span className="text-muted"> · {review.title}</span>}
          <StakesLines stakes={review.stakes} />
        </div>
        <div className="text-[0.8125rem]">
          {answers.map(({ question, answer }, index) => (
            <p key={index}>
              <span className="text-muted">{question}:</span> {answer}
            </p>
          ))}
          {decision && answers.length === 0 && (
            <p>{decision.decision === "approve" ? "Would be approved" : "Would be rejected"}</p>
          )}
          {caution && (
            <p className="text-warn">
              {!decision && "Not settled by this answer. "}
              {plainProblem(caution)}
            </p>
          )}
        </div>
      </div>
    </li>
  );
}

const releases = ({ decision }: Item): boolean =>
  decision?.decision === "approve" &&
  Boolean(decision.resolutions?.some(({ drop }) => drop?.some(({ as }) => as === "released")));

/** On a decided review: the open ones that its answer would settle too. Each is sent on the basis that is shown. */
export function AlikePanel({ review }: { review: Review }): ReactNode {
  const input = { params: { id: review.id } };
  // It is not read again behind the reviewer's back, so that what they tick is what is sent.
  const { data, error, mutate } = useApi("GET /reviews/{id}/alike", input, {
    revalidateOnFocus: false,
    revalidateOnReconnect: false,
  });
  const [choices, setChoices] = useState<Record<string, boolean>>({});
  const [report, setReport] = useState<string>();
  const { run, busy, problem } = useAction();
  const sendOnce = useSendOnce();
  const goOn = useGoOn();

  const items = data?.items ?? [];
  const settled = items.filter(({ decision }) => decision);
  const isChosen = ({ review: { id }, decision, caution }: Item): boolean =>
    decision !== null && (choices[id] ?? !caution);
  const chosen = items.filter(isChosen);

  async function apply(): Promise<void> {
    const missed: Record<string, false> = {};
    const why: string[] = [];
    let answered = 0;
    setReport(undefined);
    for (const {
      review: { id, lineageName },
      decision,
    } of chosen) {
      if (!decision) continue;
      await sendOnce("POST /reviews/{id}/decision", { params: { id }, query: { brief: true }, body: decision }).catch(
        (thrown: unknown) => {
          const refusal = asProblem(thrown);
          if (mayPass(refusal)) {
            setReport(
              `The answer has gone to ${answered - why.length} of ${chosen.length}, and perhaps to one more. Apply again to finish; none is decided twice.`,
            );
            throw thrown;
          }
          missed[id] = false;
          const cause = {
            "stale-basis": "it has changed, and stays open",
            "review-closed": "someone else decided it first",
          }[refusal.code as string];
          why.push(`${lineageName}: ${cause ?? refusal.message}`);
        },
      );
      answered += 1;
    }
    const done = `The same answer went to ${counted(chosen.length - why.length, "more review")}.`;
    if (why.length === 0 && !data?.more) return goOn(review, done);
    setChoices({ ...choices, ...missed });
    setReport([done, why.length > 0 && `It did not go to ${why.join("; ")}.`].filter(Boolean).join(" "));
    await refreshAll();
  }

  if (error) return <ProblemNotice problem={error} title="Cannot look for reviews like this one" onRetry={mutate} />;
  if (settled.length === 0 && !report) return null;
  const sums = sumsOf(chosen.flatMap(({ review: { stakes } }) => stakes.amount ?? [])).map(showAmount);

  return (
    <Card role="region" aria-label="Reviews like this one" className="@container border-accent">
      <CardHeader
        title={
          settled.length > 0
            ? `The same answer settles ${counted(settled.length, "other review")}`
            : "No other review is left for this answer"
        }
        description={
          <>
            {data?.more && "These are the oldest; more follow. "}
            Each is recorded on its own, in your name, with the reason <q>{review.decision?.reason}</q>
          </>
        }
        actions={
          <>
            <Button variant="ghost" onClick={() => goOn(review)}>
              Go to the next review
            </Button>
            {settled.length > 0 && (
              <Button
                variant="primary"
                busy={busy}
                disabledReason={chosen.length === 0 && "Tick a review first."}
                onClick={() => run(apply)}
              >
                Apply to {counted(chosen.length, "review")}
                {sums.length > 0 && `, ${listOf(sums)}`}
              </Button>
            )}
          </>
        }
      />
      <div className="flex flex-col gap-2 px-4 pt-3 empty:hidden">
        <ProblemNotice problem={problem} />
        {report && <Notice tone="warn">{report}</Notice>}
        {chosen.some(releases) && (
          <Notice tone="warn">
            Each release records the same evidence of consent, which that conversation’s agent can read. Untick any
            customer of whom it is not true, and all of them if it names one.
          </Notice>
        )}
      </div>
      <ul className="divide-y">
        {items.map((item) => (
          <AlikeRow
            key={item.review.id}
            item={item}
            checked={isChosen(item)}
            onToggle={() => setChoices({ ...choices, [item.review.id]: !isChosen(item) })}
          />
        ))}
      </ul>
    </Card>
  );
}
