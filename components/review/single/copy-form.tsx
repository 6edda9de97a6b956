"use client";

import type { ReactNode } from "react";
import { shortName } from "@/lib/contract/names";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { counted } from "@/lib/contract/words";
import { ChoiceGroup, RadioCard } from "../../ui/choice";
import { Field, Input } from "../../ui/field";
import { Notice } from "../../ui/notice";
import { UnconfirmedEffects } from "../form/unconfirmed-effects";
import { useOperationForm } from "../form/use-operation-form";
import { proposedName } from "../names";
import { newId } from "../new-id";
import { childOf, type SingleFields, SingleFrame } from "./single-frame";

type Fields = SingleFields & { mode: "backup" | "replica"; sequencer: string };

const MODES = [
  ["backup", "A backup", "At rest and without authority. A later reset can go back to it."],
  ["replica", "A replica", "Active on the same branch, with the same promises and grant."],
] as const;

export function CopyForm({ parent }: { parent: Manifest }): ReactNode {
  const form = useOperationForm<Fields>({
    name: `copy:${parent.principal}`,
    blank: () => ({
      id: newId(),
      name: proposedName(`${parent.name} copy`, "Copy"),
      mode: "backup",
      sequencer: parent.sequencer ?? "",
    }),
    requestOf: (fields) => ({
      type: "copy",
      parent: parent.id,
      child: childOf(fields),
      mode: fields.mode,
      sequencer: (fields.mode === "replica" && fields.sequencer.trim()) || undefined,
    }),
  });
  const { fields, edit, plan } = form;
  const becomesFork = plan?.operation === "fork";

  return (
    <SingleFrame
      form={form}
      parent={parent}
      title={`Copy ${shortName(parent.name)}`}
      description="The original goes on."
      verb={becomesFork ? "Fork" : "Copy"}
    >
      <ChoiceGroup legend="Kind of copy" className="grid gap-2 sm:grid-cols-2">
        {MODES.map(([mode, label, hint]) => (
          <RadioCard
            key={mode}
            name="mode"
            label={label}
            hint={hint}
            checked={fields.mode === mode}
            onChange={() => edit({ mode })}
          />
        ))}
      </ChoiceGroup>
      {fields.mode === "replica" && (
        <Field label="Sequencer" hint="The name of whatever puts the replicas' acts in one order." className="max-w-sm">
          <Input value={fields.sequencer} onChange={({ target }) => edit({ sequencer: target.value })} />
        </Field>
      )}
      {becomesFork && (
        <Notice tone="warn" title="This would be a fork">
          Replicas that do not share one sequencer are separate authors, so the original would end and two new branches
          begin.
          {plan.findings.length > 0 && ` A reviewer would have ${counted(plan.findings.length, "question")} to settle.`}
        </Notice>
      )}
      <UnconfirmedEffects form={form} />
    </SingleFrame>
  );
}
