"use client";

import type { Commitment } from "@/lib/contract/schema/manifest";
import type { Side } from "@/lib/contract/schema/plan";
import Link from "next/link";
import type { ReactNode } from "react";
import { Checkbox, ChoiceGroup, Radio } from "../../ui/choice";
import { Field, Input } from "../../ui/field";
import { RelativeTime } from "../../ui/relative-time";
import { PromiseBadge, StatusBadge } from "../../ui/status-badge";
import { Term } from "../../ui/term";
import { FATE_WORDS } from "@/lib/contract/reviews/answer-words";
import { CommitmentLine } from "../form/commitment-line";
import { explorerLink } from "../links";
import { activeIn, type Fate, isSamePromise } from "./merge-fields";
import { partyOf, QuestionCard, type QuestionProps, Reasoning, SidePanel, Sides } from "./question-card";

const FATES = ["kept", "released", "violated"] as const;

function FateChoice({
  commitment,
  lineage,
  form,
  question,
  answer,
  onAnswer,
}: QuestionProps & { commitment: Commitment; lineage: string | undefined }): ReactNode {
  const promise = { commitment: commitment.id, lineage };
  const fates = answer?.fates ?? [];
  const fate = fates.find((given) => isSamePromise(given, promise));

  function change(changed: Partial<Fate>): void {
    const next: Fate = { ...promise, as: "kept", evidence: "", ...fate, ...changed };
    onAnswer({ fates: [...fates.filter((other) => other !== fate), next] });
  }

  return (
    <div className="mt-1 flex flex-col gap-2">
      <ChoiceGroup hideLegend legend={commitment.terms} className="flex flex-wrap gap-x-5">
        {FATES.map((as) => (
          <Radio
            key={as}
            name={`${question.id}:${lineage}:${commitment.id}`}
            label={
              <>
                {FATE_WORDS[as]} {as === "violated" && <Term>violated</Term>}
              </>
            }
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

/** Where a side of a fleet's clash was promised, and when. */
function Whence({
  commitment,
  lineageId,
  isNewest,
}: {
  commitment: Commitment;
  lineageId: string;
  isNewest: boolean;
}): ReactNode {
  return (
    <p className="text-xs/5 text-muted">
      {isNewest ? "The newest, promised" : "Promised"} <RelativeTime at={commitment.createdAt} /> ·{" "}
      <Link prefetch={false} href={explorerLink(lineageId, commitment.incarnationId)} className="link">
        Open the conversation
      </Link>
    </p>
  );
}

function ClashSide({ side, ...props }: QuestionProps & { side: Side }): ReactNode {
  const { form, question, parties } = props;
  const { commitment, lineageId, fate, elsewhere } = side;
  // A decided clash shows its promises as they are now, and keeps what was decided beside that.
  const isRecord = form.closed && lineageId !== undefined;
  return (
    <SidePanel party={partyOf(side, parties)} role={side.role}>
      {elsewhere && (
        <p className="text-muted">
          <PromiseBadge status={elsewhere.status} /> This promise is in a lineage that you cannot open, and stays as it
          is.
        </p>
      )}
      {commitment && (
        <>
          <div>
            <p className="text-[0.9375rem] font-medium">{commitment.terms}</p>
            <CommitmentLine commitment={commitment} />
            {lineageId && (
              <Whence commitment={commitment} lineageId={lineageId} isNewest={side === question.sides[0]} />
            )}
          </div>
          {isRecord && fate === "kept" && (
            <p>
              <StatusBadge status="kept" label={commitment.status === "active" ? "Still stands" : "Left standing"} /> by
              this decision
            </p>
          )}
          {commitment.status === "active" ? (
            !isRecord && <FateChoice {...props} commitment={commitment} lineage={lineageId} />
          ) : (
            <p className="text-muted">
              <PromiseBadge status={commitment.status} /> {commitment.cause.because}
            </p>
          )}
        </>
      )}
    </SidePanel>
  );
}

export function ClashQuestion(props: QuestionProps): ReactNode {
  const { form, question, answer, onAnswer } = props;
  const allEnded = activeIn(question).length === 0;
  return (
    <QuestionCard
      {...props}
      kind="Promises clash on"
      title={question.ref ?? ""}
      note={
        allEnded
          ? question.message
          : "Decide each one. A release needs the creditor's consent. Without that, giving a promise up breaks it."
      }
    >
      <Sides>
        {question.sides.map((side, index) => (
          <ClashSide key={index} {...props} side={side} />
        ))}
      </Sides>
      <div className="flex flex-col gap-3 border-t p-4 empty:hidden">
        {allEnded && !(form.closed && form.review?.kind === "clash") && (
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
