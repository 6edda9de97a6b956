"use client";

import { type ReactNode, useState } from "react";
import { type Fleet, CONVERSATION_PLACEHOLDER } from "@/lib/contract/schema/fleets";
import { api } from "../api";
import { useRoleNeeded } from "../caller";
import { CommandDialog } from "../review/command-dialog";
import { Row } from "../settings/row";
import { Badge } from "../ui/badge";
import { Button, LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { Field, Input } from "../ui/field";

import { withQuery } from "../with-query";
import { CeilingRow } from "./ceiling";

export function FleetSettings({ fleet }: { fleet: Fleet }): ReactNode {
  const [open, setOpen] = useState<"describe" | "join">();
  const notAdmin = useRoleNeeded("admin", "change a fleet");
  const params = { id: fleet.id };

  const button = (dialog: typeof open, label: string): ReactNode => (
    <Button size="sm" disabledReason={notAdmin} onClick={() => setOpen(dialog)}>
      {label}
    </Button>
  );
  const onClose = (): void => setOpen(undefined);
  return (
    <Card className="max-w-3xl">
      <ul>
        <CeilingRow fleet={fleet} />
        <Row
          title="Name and link"
          detail={
            fleet.conversationUrl ??
            "Give the address of your runtime’s page for a thread, and each conversation links to it."
          }
        >
          {button("describe", "Edit")}
        </Row>
        <Row
          title={
            <>
              Id <Badge mono>{fleet.id}</Badge>
            </>
          }
          detail="An app names the fleet by this, and holds a token that is confined to it."
        >
          <LinkButton size="sm" href={withQuery("/connect", { fleet: fleet.id })}>
            Connect an app
          </LinkButton>
        </Row>
        <Row
          title="Earlier lineages"
          detail="A lineage that joins brings its acts and promises, so that none is repeated."
        >
          {button("join", "Add a lineage")}
        </Row>
      </ul>
      {open === "describe" && (
        <CommandDialog
          title="Name and link"
          description="The fleet’s id stays the same."
          submitLabel="Save"
          done="Saved"
          onClose={onClose}
          send={(field) =>
            api.call("PATCH /fleets/{id}", {
              params,
              body: { name: field("name"), conversationUrl: field("url") || null },
            })
          }
        >
          <Field label="Name">
            <Input name="name" required defaultValue={fleet.name} />
          </Field>
          <Field
            optional
            label="Address of a conversation"
            hint={`Write ${CONVERSATION_PLACEHOLDER} where the thread’s id goes.`}
          >
            <Input
              name="url"
              defaultValue={fleet.conversationUrl ?? ""}
              placeholder={`https://example.com/threads/${CONVERSATION_PLACEHOLDER}`}
            />
          </Field>
        </CommandDialog>
      )}
      {open === "join" && (
        <CommandDialog
          title="Add a lineage"
          description="It takes the fleet’s policy, identity and ceiling, and can never leave."
          submitLabel="Add for good"
          done="Added to the fleet"
          onClose={onClose}
          send={(field) => api.call("POST /fleets/{id}/lineages", { params, body: { lineage: field("lineage") } })}
        >
          <Field label="Its id" hint="The last part of its page’s address.">
            <Input name="lineage" required className="font-mono" />
          </Field>
        </CommandDialog>
      )}
    </Card>
  );
}
