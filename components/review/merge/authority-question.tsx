"use client";

import { type ReactNode, useState } from "react";
import type { MergeAuthority } from "@/lib/contract/schema/operations";
import type { Side } from "@/lib/contract/schema/plan";
import { allows } from "@/lib/contract/scopes";
import { plainProblem } from "../../plain-problem";
import { ChoiceGroup, RadioCard } from "../../ui/choice";
import { Term } from "../../ui/term";
import { listOf } from "../../words";
import { Suggestion } from "../form/suggestion";
import { ScopePicker } from "../scope-picker";
import { partyOf, QuestionCard, type QuestionProps, Settled } from "./question-card";

type Props = Pick<QuestionProps, "form" | "question" | "parties" | "onlySuggests"> & {
  authority: MergeAuthority | undefined;
  onChange: (authority: MergeAuthority) => void;
};

function grantOf({ authority }: Pick<Side, "authority">): string {
  if (!authority || authority.status === "none") return "It has no grant";
  if (authority.status !== "active") return `Its grant is ${authority.status}`;
  if (authority.ceiling && authority.scopes.includes("*")) return "All that the fleet allows";
  return authority.scopes.join(", ") || "Its grant has no scopes";
}

export function AuthorityQuestion(props: Props): ReactNode {
  const { form, question, parties, authority, onChange } = props;
  const { review, closed } = form;
  const { sides } = question;
  const [opened, setOpened] = useState(false);
  const available = form.plan?.availableScopes ?? [];
  const minted = authority && "mint" in authority ? authority.mint : undefined;
  const named = authority && "select" in authority ? authority.select : undefined;
  // A review follows its parents through handoffs, so the side that was named may have a newer incarnation by now.
  const selected =
    named &&
    (sides.find((side) => side.incarnationId === named) ??
      sides.find((side) => side.principal === form.plan?.children[0]?.principal));
  const suggested = review?.suggestions.authority;
  const radio = (checked: boolean): object => ({ name: question.id, checked, disabled: closed && !checked });

  function describe(given: MergeAuthority): string {
    if ("mint" in given) return `a new branch with ${listOf(given.mint, 8) || "no scopes"}`;
    const side = sides.find(({ incarnationId }) => incarnationId === given.select);
    return `continuing as ${side ? partyOf(side, parties).name : given.select}`;
  }

  // The ticks start at the cautious choice: what every parent may already do.
  const held = [...new Set(sides.flatMap((side) => side.authority?.scopes ?? []))];
  const common = held.filter(
    (scope) => allows(available, scope) && sides.every((side) => allows(side.authority?.scopes ?? [], scope)),
  );

  const exceeded = form.plan?.findings.find(({ code }) => code === "scope-exceeded");
  const note = sides.every((side) => side.authority?.status === "none")
    ? "No parent has a grant, so this only decides which branch goes on."
    : "What the merged agent may do. No credential carries over.";

  if (question.because && !authority && !suggested && !opened) {
    return (
      <QuestionCard {...props} title="Authority" note={note}>
        <Settled {...props} result={grantOf(form.plan?.children[0] ?? {})} onOpen={() => setOpened(true)} />
      </QuestionCard>
    );
  }

  return (
    <QuestionCard
      {...props}
      question={exceeded ? { ...question, because: undefined } : question}
      title="Authority"
      note={note}
    >
      <div className="flex flex-col gap-3 border-t p-4">
        <ChoiceGroup hideLegend legend="Authority" className="grid gap-2 @xl:grid-cols-3">
          <RadioCard
            {...radio(minted !== undefined)}
            label={
              <>
                Give new permissions <Term>mint</Term>
              </>
            }
            hint={
              available.length > 0
                ? "A new branch, within the parents' scopes"
                : "The parents have no scopes to pass on"
            }
            onChange={() => onChange({ mint: common })}
          />
          {sides.map((side) => (
            <RadioCard
              key={side.principal}
              {...radio(selected === side)}
              label={`Continue as ${partyOf(side, parties).name}`}
              hint={grantOf(side)}
              onChange={() => onChange({ select: side.incarnationId })}
            />
          ))}
        </ChoiceGroup>
        {minted && available.length + minted.length > 0 && (
          <ScopePicker
            legend="Scopes of the new branch"
            available={available}
            chosen={minted}
            readOnly={closed}
            onChange={(mint) => onChange({ mint })}
          />
        )}
        {exceeded && <p className="wrap-anywhere text-danger">{plainProblem(exceeded.message)}</p>}
        {review && suggested && (
          <Suggestion
            review={review}
            about="authority"
            taken={JSON.stringify(suggested) === JSON.stringify(authority)}
            onAccept={() => onChange(suggested)}
          >
            <span className="font-medium text-ink">{describe(suggested)}</span>
          </Suggestion>
        )}
        {question.because && (closed || !authority) && <p className="wrap-anywhere text-muted">{question.because}</p>}
      </div>
    </QuestionCard>
  );
}
