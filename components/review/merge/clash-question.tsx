"use client";

import type { ReactNode } from "react";
import type { Commitment } from "@/lib/contract/schema/manifest";
import { Checkbox, ChoiceGroup, Radio } from "../../ui/choice";
import { Field, Input } from "../../ui/field";
import { StatusBadge } from "../../ui/status-badge";
import { CommitmentLine } from "../form/commitment-line";
import { activeIn, type Fate } from "./merge-fields";
import { partyOf, QuestionCard, type QuestionProps, Reasoning, SidePanel, Sides } from "./question-card";

const FATES = [
  ["kept", "Keep"],
  ["released", "Release"],
  ["violated", "Violate"],
] as const;

function FateChoice({
  commitment,
  form,
  question,
  answer,
  onAnswer,
}: QuestionProps & { commitment: Commitment }): ReactNode {
  const fates = answer?.fates ?? [];
  const fate = fates.find((given) => given.commitment === commitment.id);

  function change(changed: Partial<Fate>): void {
    const next: Fate = { commitment: commitment.id, as: "kept", evidence: "", ...fate, ...changed };
    onAnswer({ fates: [...fates.filter((other) => other !== fate), next] });
  }

  return (
    <div className="mt-1 flex flex-col gap-2">
      <ChoiceGroup hideLegend legend={commitment.terms} className="flex flex-wrap gap-x-5">
        {FATES.map(([as, label]) => (
          <Radio
            key={as}
            name={`${question.id}:${commitment.id}`}
            label={label}
            checked={fate?.as === as}
            disabled={form.closed && fate?.as !== as}
            onChange={() => change({ as })}
          />
        ))}
      </ChoiceGroup>
      {!fate && fates.length > 0 && <p className="text-xs font-medium text-warn">Decide this one too.</p>}
      {fate?.as === "released" && (
        <Field
          label="Evidence of the creditor's consent"
          hint={!fate.evidence.trim() && "The release counts once this is given."}
        >
          <Input
            required
            readOnly={form.closed}
            value={fate.evidence}
            onChange={({ target }) => change({ evidence: target.value })}
          />
        </Field>
      )}
    </div>
  );
}

export function ClashQuestion(props: QuestionProps): ReactNode {
  const { form, question, parties, answer, onAnswer } = props;
  const allEnded = activeIn(question).length === 0;
  return (
    <QuestionCard
      {...props}
      kind="Promises clash on"
      title={question.ref ?? ""}
      note={
        allEnded
          ? question.message
          : "Decide each one. A release needs the creditor's consent; a violation is recorded as a broken promise."
      }
    >
      <Sides>
        {question.sides.map(
          ({ commitment, ...side }) =>
            commitment && (
              <SidePanel key={commitment.id} party={partyOf(side, parties)} role={side.role}>
                <div>
                  <p className="text-[0.9375rem] font-medium">{commitment.terms}</p>
                  <CommitmentLine commitment={commitment} />
                </div>
                {commitment.status === "active" ? (
                  <FateChoice {...props} commitment={commitment} />
                ) : (
                  <p className="text-muted">
                    <StatusBadge status={commitment.status} /> {commitment.cause.because}
                  </p>
                )}
              </SidePanel>
            ),
        )}
      </Sides>
      <div className="flex flex-col gap-3 border-t p-4 empty:hidden">
        {allEnded && (
          <Checkbox
            label="I have seen this. There is nothing left to drop."
            checked={Boolean(answer?.fates)}
            disabled={form.closed}
            onChange={({ target }) => onAnswer({ fates: target.checked ? [] : undefined })}
          />
        )}
        <Reasoning {...props} />
      </div>
    </QuestionCard>
  );
}
