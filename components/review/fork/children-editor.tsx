"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../../ui/button";
import { Card } from "../../ui/card";
import { Input } from "../../ui/field";
import { Section } from "../../ui/page";
import { Dot, type Party } from "../form/party";
import type { OperationForm } from "../form/use-operation-form";
import { ScopePicker } from "../scope-picker";
import { type ChildFields, type ForkFields, newChild } from "./fork-fields";

const PAGE = 12;

type Props = { form: OperationForm<ForkFields>; parties: Party[]; parentRole: string | null };

export function ChildrenEditor({ form, parties, parentRole }: Props): ReactNode {
  const { fields, edit, plan, review, closed } = form;
  const [shown, setShown] = useState(PAGE);
  const fixed = closed || (review !== undefined && review.origin !== "request");
  const available = plan?.availableScopes ?? [];

  function change(id: string, changed: Partial<ChildFields>): void {
    edit(({ children }) => ({
      children: children.map((child) => (child.id === id ? { ...child, ...changed } : child)),
    }));
  }

  function add(): void {
    edit(({ children }) => ({ children: [...children, newChild("")] }));
    setShown(Math.max(shown, fields.children.length + 1));
  }

  const addButton = !review && (
    <Button size="sm" onClick={add}>
      <Plus aria-hidden />
      Add a child
    </Button>
  );

  return (
    <Section
      title="Children"
      description={`Each starts a branch of its own${available.length > 0 ? ", with the scopes that are ticked" : ""}.`}
      actions={addButton}
    >
      <Card>
        <ul className="divide-y">
          {fields.children.slice(0, shown).map(({ id, name, role, scopes }, index) => (
            <li key={id} className="flex flex-col gap-2 px-4 py-3">
              <div className="flex items-center gap-2">
                <Dot colour={parties[index]?.colour ?? ""} className="mr-1" />
                {fixed ? (
                  <p className="min-w-0 font-medium wrap-anywhere">
                    {parties[index]?.name} {role && <span className="font-normal text-muted">· role {role}</span>}
                  </p>
                ) : (
                  <>
                    <Input
                      aria-label={`Name of child ${index + 1}`}
                      placeholder="Name"
                      className="w-0 flex-3 font-medium"
                      autoFocus={name === "" && index > 1}
                      value={name}
                      onChange={({ target }) => change(id, { name: target.value })}
                    />
                    <Input
                      aria-label={`Role of child ${index + 1}`}
                      placeholder={parentRole ? `Role: ${parentRole}` : "Role (optional)"}
                      className="w-0 flex-2"
                      value={role}
                      onChange={({ target }) => change(id, { role: target.value })}
                    />
                  </>
                )}
                {!review && fields.children.length > 2 && (
                  <Button
                    variant="ghost"
                    size="icon"
                    aria-label={`Remove child ${index + 1}`}
                    onClick={() => edit(({ children }) => ({ children: children.filter((child) => child.id !== id) }))}
                  >
                    <X aria-hidden />
                  </Button>
                )}
              </div>
              {plan && (available.length > 0 || scopes?.length) ? (
                <div className="pl-5">
                  <ScopePicker
                    hideLegend
                    legend={`Scopes of ${parties[index]?.name}`}
                    available={available}
                    chosen={scopes ?? available}
                    readOnly={fixed}
                    onChange={(chosen) => change(id, { scopes: chosen })}
                  />
                </div>
              ) : null}
            </li>
          ))}
        </ul>
      </Card>
      {fields.children.length > shown && (
        <Button className="self-center" onClick={() => setShown(shown + 4 * PAGE)}>
          Show more of the {fields.children.length} children
        </Button>
      )}
    </Section>
  );
}
