"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import type { AnswerTo } from "@/lib/contract/schema/command-answers";
import type { Manifest } from "@/lib/contract/schema/manifest";
import type { OperationAnswer } from "@/lib/contract/schema/plan";
import { api } from "../api";
import { useCaller, useRoleNeeded } from "../caller";
import { readScopes } from "../review/typed-text";
import { Button } from "../ui/button";
import { Card, CardBody } from "../ui/card";
import { Field, Input, Textarea } from "../ui/field";
import { ProblemNotice } from "../ui/problem-notice";
import { useAction } from "../use-action";

export type Activated = { id: string; name: string; credential: string; scopes: string[] };

export function ActivateForm({ onActivated }: { onActivated: (agent: Activated) => void }): ReactNode {
  const { actor } = useCaller();
  const notAllowed = useRoleNeeded("operator", "activate an agent");
  const { run, busy, problem } = useAction();
  // If only the credential fails, trying again must not start a second lineage.
  const [started, setStarted] = useState<Manifest>();

  async function start(form: FormData): Promise<Manifest | undefined> {
    const [name, sponsor, scopes, text] = ["name", "sponsor", "scopes", "identity"].map(
      (field) => `${form.get(field)}`,
    );
    const identity = text?.trim() ? { text, author: actor.name } : undefined;
    const body = { type: "activate", child: { name }, sponsor, scopes: readScopes(scopes ?? ""), identity };
    return (await api<OperationAnswer>("/operations", { body })).plan.children[0];
  }

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    void run(async () => {
      const agent = started ?? (await start(form));
      if (!agent) return;
      setStarted(agent);
      const { token } = await api<AnswerTo<"credential.issue">>(`/incarnations/${agent.id}/commands`, {
        body: { type: "credential.issue" },
      });
      onActivated({ id: agent.id, name: agent.name, credential: token, scopes: agent.authority.scopes });
    });
  }

  return (
    <Card>
      <form onSubmit={submit}>
        <CardBody className="grid gap-4 sm:grid-cols-2">
          <Field label="Name" hint="A label. Its id stays when this changes.">
            <Input required name="name" autoComplete="off" placeholder="Refunds desk" />
          </Field>
          <Field label="Sponsor" hint="Who answers for it.">
            <Input required name="sponsor" defaultValue={actor.name} />
          </Field>
          <Field
            label="What it may do"
            hint="Actions that you name, with spaces between them. mail.* covers all that start with mail."
            className="sm:col-span-2"
          >
            <Input
              required
              name="scopes"
              autoComplete="off"
              placeholder="payments.refund mail.*"
              className="font-mono"
            />
          </Field>
          <Field
            optional
            label="Identity"
            hint="Its standing instructions. Every session gets them word for word."
            className="sm:col-span-2"
          >
            <Textarea name="identity" placeholder="You are the refunds desk. Never promise a date." />
          </Field>
          <ProblemNotice problem={problem} className="sm:col-span-2" />
          <Button
            type="submit"
            variant="primary"
            busy={busy}
            disabledReason={notAllowed}
            className="justify-self-start"
          >
            {started ? "Issue its credential" : "Activate"}
          </Button>
        </CardBody>
      </form>
    </Card>
  );
}
