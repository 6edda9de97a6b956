"use client";

import type { ReactNode } from "react";
import { shortName } from "@/lib/contract/names";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { Field, Input } from "../../ui/field";
import { useOperationForm } from "../form/use-operation-form";
import { proposedName } from "../names";
import { newId } from "../new-id";
import { ScopePicker } from "../scope-picker";
import { childOf, type SingleFields, SingleFrame } from "./single-frame";

type Fields = SingleFields & { role: string; scopes?: string[] };

export function DelegateForm({ parent }: { parent: Manifest }): ReactNode {
  const form = useOperationForm<Fields>({
    name: `delegate:${parent.principal}`,
    blank: () => ({ id: newId(), name: proposedName(`${parent.name} delegate`, "Delegate"), role: "" }),
    requestOf: (fields, plan) => ({
      type: "delegate",
      parent: parent.id,
      child: { ...childOf(fields), role: fields.role.trim() || undefined, scopes: plan && fields.scopes },
    }),
  });
  const { fields, edit, plan } = form;

  return (
    <SingleFrame
      form={form}
      parent={parent}
      title={`Delegate from ${shortName(parent.name)}`}
      description="It goes on and keeps its promises. The delegate never has more authority than it has."
      verb="Delegate"
    >
      <Field label="Role" optional className="max-w-sm">
        <Input
          placeholder={parent.role ?? ""}
          value={fields.role}
          onChange={({ target }) => edit({ role: target.value })}
        />
      </Field>
      {plan && (
        <ScopePicker
          legend="What it may do"
          available={plan.availableScopes}
          chosen={fields.scopes ?? plan.availableScopes}
          onChange={(scopes) => edit({ scopes })}
        />
      )}
    </SingleFrame>
  );
}
