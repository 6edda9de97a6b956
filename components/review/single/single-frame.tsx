"use client";

import type { ReactNode } from "react";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { Field, Input } from "../../ui/field";
import type { DecisionProps } from "../form/decision-bar";
import { FormFrame } from "../form/form-frame";
import { May, Owes } from "../form/holdings";
import { partiesOf } from "../form/party";
import { PreviewGraph } from "../form/preview-graph";
import { useBranchColours } from "../form/use-branch-colours";
import type { OperationForm } from "../form/use-operation-form";

export type SingleFields = { id: string; name: string };

export function childOf({ id, name }: SingleFields): SingleFields {
  return { id, name: name.trim() || "unnamed" };
}

type Props<Fields> = DecisionProps & {
  form: OperationForm<Fields>;
  parent: Manifest;
  title: string;
  description: string;
  children: ReactNode;
};

/** The frame of an operation that makes one child, whose name is always the first question. */
export function SingleFrame<Fields extends SingleFields>(props: Props<Fields>): ReactNode {
  const { form, parent, title, description, incomplete, children, ...decision } = props;
  const colourOf = useBranchColours(parent.lineageId, [parent.id]);
  return (
    <FormFrame
      {...decision}
      form={form}
      heading={{ lineageId: parent.lineageId, parentId: parent.id, title, description }}
      incomplete={form.fields.name.trim() ? incomplete : "Give it a name first."}
      preview={(plan) => {
        const parties = partiesOf(plan.children, colourOf);
        const undecided = new Set(plan.findings.map(({ sides }) => sides[0]?.commitment?.id));
        return (
          <PreviewGraph
            real={false}
            parents={[{ id: parent.id, name: parent.name, colour: colourOf(parent.id) }]}
            successors={plan.children.flatMap((manifest, index) => {
              const party = parties[index];
              const sameBranch = manifest.principal === parent.principal;
              return party ? { manifest, party: sameBranch ? { ...party, colour: colourOf(parent.id) } : party } : [];
            })}
            describe={(manifest) => (
              <>
                <Owes manifest={manifest} commitments={manifest.commitments.filter(({ id }) => !undecided.has(id))} />
                <May manifest={manifest} />
              </>
            )}
          />
        );
      }}
    >
      <div className="flex max-w-2xl flex-col gap-6">
        <Field label="Name of the new incarnation" className="max-w-sm">
          <Input
            value={form.fields.name}
            onChange={({ target }) => form.edit((fields) => ({ ...fields, name: target.value }))}
          />
        </Field>
        {children}
      </div>
    </FormFrame>
  );
}
