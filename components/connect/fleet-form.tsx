"use client";

import { useQueryState } from "nuqs";
import { type ReactNode, useState, type FormEvent } from "react";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { api } from "../api";
import { useCaller, useRoleNeeded } from "../caller";
import { useList } from "../settings/use-list";
import { Button } from "../ui/button";
import { Card, CardBody } from "../ui/card";
import { Field, Input, Select } from "../ui/field";
import { NamedOptions } from "../ui/named-options";
import { ProblemNotice } from "../ui/problem-notice";
import { useAction } from "../use-action";
import { useSendOnce } from "../use-send-once";
import { AgentFields, agentFieldsOf } from "./agent-fields";

export type FleetAccess = { fleet: Fleet; token: string };

const idFor = (name: string): string =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll(/\p{M}/gu, "")
    .match(/[a-z0-9]+/g)
    ?.join("-")
    .slice(0, 60) ?? "";

function NewFleetFields({ scopes }: { scopes?: string }): ReactNode {
  const { actor } = useCaller();
  const [name, setName] = useState("");
  const [id, setId] = useState<string>();
  return (
    <>
      <Field label="Name">
        <Input
          required
          name="name"
          autoComplete="off"
          placeholder="Refunds desk"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
      <Field label="Id" hint="Your app names the fleet by this. It never changes.">
        <Input
          required
          name="id"
          autoComplete="off"
          placeholder="refunds-desk"
          className="font-mono"
          value={id ?? idFor(name)}
          onChange={({ target }) => setId(target.value)}
        />
      </Field>
      <AgentFields sponsor={actor.name} scopes={scopes} />
    </>
  );
}

/** Makes a fleet, or takes one that exists, and issues a token that is confined to it. */
export function FleetForm({ scopes, onReady }: { scopes?: string; onReady: (access: FleetAccess) => void }): ReactNode {
  const { actor } = useCaller();
  const notAdmin = useRoleNeeded("admin", "make a fleet and its token");
  const { run, busy, problem } = useAction();
  const sendOnce = useSendOnce();
  const { data: fleets = [], mutate } = useList("GET /fleets", { query: { observed: false } });
  const [chosen, setChosen] = useQueryState("fleet");
  const existing = fleets.find(({ id }) => id === chosen);

  async function make(form: FormData): Promise<Fleet> {
    const names = { id: `${form.get("id")}`.trim(), name: `${form.get("name")}`.trim() };
    const fleet = await sendOnce("POST /fleets", { body: { ...names, ...agentFieldsOf(form, actor.name) } });
    await mutate();
    return fleet;
  }

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    void run(async () => {
      const fleet = existing ?? (await make(form));
      const { token } = await api.call("POST /tokens", {
        body: { name: `${fleet.id.slice(0, 100)} app`, role: "operator", fleet: fleet.id },
      });
      onReady({ fleet, token });
    });
  }

  return (
    <Card>
      <form onSubmit={submit}>
        <CardBody className="grid gap-4 sm:grid-cols-2">
          {fleets.length > 0 && (
            <Field label="Fleet" className="sm:col-span-2">
              <Select value={existing?.id ?? ""} onChange={({ target }) => setChosen(target.value || null)}>
                <option value="">A new fleet</option>
                <NamedOptions of={fleets} />
              </Select>
            </Field>
          )}
          {!existing && <NewFleetFields scopes={scopes} />}
          <ProblemNotice problem={problem} className="sm:col-span-2" />
          <Button type="submit" variant="primary" busy={busy} disabledReason={notAdmin} className="justify-self-start">
            {existing ? "Issue a token for it" : "Make the fleet"}
          </Button>
        </CardBody>
      </form>
    </Card>
  );
}
