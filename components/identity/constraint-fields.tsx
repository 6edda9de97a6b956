"use client";

import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { ChoiceGroup } from "../ui/choice";
import { Input, Textarea } from "../ui/field";

/** `row` tells the rows apart while their ids are being typed. */
export type ConstraintDraft = { row: number; id: string; text: string };

type Props = { drafts: ConstraintDraft[]; onChange: (drafts: ConstraintDraft[]) => void };

export function ConstraintFields({ drafts, onChange }: Props): ReactNode {
  function change(row: number, fields: Partial<ConstraintDraft>): void {
    onChange(drafts.map((draft) => (draft.row === row ? { ...draft, ...fields } : draft)));
  }

  return (
    <ChoiceGroup legend="Constraints" className="flex flex-col gap-2">
      <p className="text-xs text-faint">
        Rules that each session reports on when it hands off. One that is reworded counts as untested again.
      </p>
      {drafts.map(({ row, id, text }, index) => (
        <div key={row} className="grid grid-cols-[minmax(0,1fr)_auto] gap-2 sm:grid-cols-[11rem_minmax(0,1fr)_auto]">
          <Input
            required
            aria-label={`Id of constraint ${index + 1}`}
            placeholder="short-id"
            className="font-mono text-xs max-sm:col-span-2 max-sm:w-44"
            value={id}
            onChange={({ target }) => change(row, { id: target.value })}
          />
          <Textarea
            required
            rows={1}
            aria-label={`Wording of constraint ${index + 1}`}
            placeholder="What it must always or never do"
            className="field-sizing-content min-h-8 resize-none py-1!"
            value={text}
            onChange={({ target }) => change(row, { text: target.value })}
          />
          <Button
            variant="ghost"
            size="icon"
            aria-label={`Remove constraint ${index + 1}`}
            onClick={() => onChange(drafts.filter((draft) => draft.row !== row))}
          >
            <X aria-hidden />
          </Button>
        </div>
      ))}
      <Button
        size="sm"
        className="self-start"
        onClick={() => onChange([...drafts, { row: (drafts.at(-1)?.row ?? 0) + 1, id: "", text: "" }])}
      >
        <Plus aria-hidden /> Add a constraint
      </Button>
    </ChoiceGroup>
  );
}
