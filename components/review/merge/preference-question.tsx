"use client";

import canonicalize from "canonicalize";
import { type ReactNode, useState } from "react";
import type { Manifest, Preference } from "@/lib/contract/schema/manifest";
import type { Json } from "@/lib/contract/schema/primitives";
import { showValue } from "@/lib/contract/words";
import { ChoiceGroup, RadioCard } from "../../ui/choice";
import { Field, Input } from "../../ui/field";
import { Term } from "../../ui/term";
import { listOf } from "../../words";
import { abstaining } from "@/lib/contract/reviews/answer-words";
import { VALUE_HINT } from "../typed-text";
import { isAbout } from "./merge-fields";
import { partyOf, QuestionCard, type QuestionProps, Reasoning, SidePanel, Sides, Settled } from "./question-card";

const MOST_ASSERTIONS = 3;

function Stance({ preference }: { preference: Preference }): ReactNode {
  return (
    <>
      <p className="text-lg/6 font-medium">{preference.values.map(showValue).join(" or ")}</p>
      {preference.assertions.slice(-MOST_ASSERTIONS).map(({ id, reason, evidence }) => (
        <div key={id}>
          <p>“{reason}”</p>
          {evidence && <p className="mt-0.5 text-xs text-muted">Evidence: {evidence}</p>}
        </div>
      ))}
    </>
  );
}

function noteOn({ proposition, scope }: Preference, atFork: Manifest | undefined): string {
  const before = atFork?.preferences.find((held) => held.proposition === proposition && held.scope === scope);
  const notes = [
    scope !== "*" && `Applies to ${scope}`,
    atFork && `At the fork: ${before ? before.values.map(showValue).join(" or ") : "not set"}`,
  ];
  return notes.filter(Boolean).join(" · ");
}

export function PreferenceQuestion(props: QuestionProps & { atFork: Manifest | undefined }): ReactNode {
  const { form, question, parties, answer, onAnswer, atFork } = props;
  const first = question.sides[0]?.preference;
  const [opened, setOpened] = useState(false);
  const frame = { ...props, kind: "Preference", title: question.ref ?? "", note: first && noteOn(first, atFork) };

  if (question.because && !answer && !props.suggestion && !opened) {
    const result = form.plan?.children[0]?.preferences.find((held) => isAbout(question, held));
    return (
      <QuestionCard {...frame}>
        <Settled {...props} result={result?.values.map(showValue).join(" or ")} onOpen={() => setOpened(true)} />
      </QuestionCard>
    );
  }

  const offers = new Map<string | undefined, { value: Json; holders: string[] }>();
  for (const side of question.sides) {
    for (const value of side.preference?.values ?? []) {
      const holders = offers.get(canonicalize(value))?.holders ?? [];
      offers.set(canonicalize(value), { value, holders: [...holders, partyOf(side, parties).name] });
    }
  }

  const given = answer?.preference;
  const taken = typeof given === "object" && "take" in given ? given : undefined;
  // A value that was taken from a side stays the answer when that side moves on.
  const kept = taken && !offers.has(canonicalize(taken.take)) ? JSON.stringify(taken.take) : undefined;
  const typed = typeof given === "object" && "typed" in given ? given.typed : kept;
  const radio = (checked: boolean): object => ({ name: question.id, checked, disabled: form.closed && !checked });

  return (
    <QuestionCard {...frame}>
      <Sides>
        {question.sides.map((side) => (
          <SidePanel key={side.principal} party={partyOf(side, parties)} role={side.role}>
            {side.preference && <Stance preference={side.preference} />}
          </SidePanel>
        ))}
      </Sides>
      <div className="flex flex-col gap-3 border-t p-4">
        <ChoiceGroup hideLegend legend={`The value of ${question.ref}`} className="grid gap-2 @md:grid-cols-2">
          {[...offers].map(([key, { value, holders }], index) => (
            <RadioCard
              key={key}
              autoFocus={opened && index === 0}
              {...radio(taken !== undefined && canonicalize(taken.take) === key)}
              label={
                <>
                  Take <span className="font-medium">{showValue(value)}</span> from {listOf(holders)}
                </>
              }
              onChange={() => onAnswer({ preference: { take: value } })}
            />
          ))}
          <RadioCard
            {...radio(typed !== undefined)}
            label="Another value"
            onChange={() => onAnswer({ preference: { typed: "" } })}
          />
          <RadioCard
            {...radio(given === "plural")}
            label={
              <>
                {abstaining(offers.size)} <Term>abstain</Term>
              </>
            }
            onChange={() => onAnswer({ preference: "plural" })}
          />
        </ChoiceGroup>
        {typed !== undefined && (
          <Field label="Value" hint={!form.closed && VALUE_HINT}>
            <Input
              value={typed}
              readOnly={form.closed}
              onChange={({ target }) => onAnswer({ preference: { typed: target.value } })}
            />
          </Field>
        )}
        <Reasoning {...props} />
      </div>
    </QuestionCard>
  );
}
