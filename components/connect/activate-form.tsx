"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { sendCommand } from "@/lib/client/send-command";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { api } from "../api";
import { useCaller, useRoleNeeded } from "../caller";
import { Button } from "../ui/button";
import { Card, CardBody } from "../ui/card";
import { Field, Input } from "../ui/field";
import { ProblemNotice } from "../ui/problem-notice";
import { useAction } from "../use-action";
import { useSendOnce } from "../use-send-once";
import { agentFieldsOf, AgentFields } from "./agent-fields";

export type Activated = { id: string; name: string; credential: string; scopes: string[] };

export function ActivateForm({ onActivated }: { onActivated: (agent: Activated) => void }): ReactNode {
  const { actor } = useCaller();
  const notAllowed = useRoleNeeded("operator", "activate an agent");
  const { run, busy, problem } = useAction();
  const sendOnce = useSendOnce();
  // If only the credential fails, trying again must not start a second lineage.
  const [started, setStarted] = useState<Manifest>();

  async function start(form: FormData): Promise<Manifest | undefined> {
    const child = { name: `${form.get("name")}` };
    const { plan } = await sendOnce("POST /operations", {
      body: { type: "activate", child, ...agentFieldsOf(form, actor.name) },
    });
    return plan.children[0];
  }

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    void run(async () => {
      const agent = started ?? (await start(form));
      if (!agent) return;
      setStarted(agent);
      const { token } = await sendCommand(api, agent.id, { type: "credential.issue" });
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
          <AgentFields sponsor={actor.name} />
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
