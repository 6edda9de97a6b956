"use client";

import type { ReactNode } from "react";
import { sendCommand } from "@/lib/client/send-command";
import type { CommandOf } from "@/lib/contract/schema/commands";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { api } from "../api";
import { Checkbox } from "../ui/choice";
import { Field, Input, Select, Textarea } from "../ui/field";
import { CommandDialog, type DialogEvents } from "./command-dialog";
import { newId } from "./new-id";
import { readValue, VALUE_HINT } from "./typed-text";

export type ManifestDialogProps = DialogEvents & { manifest: Manifest };

export function RenameDialog({ manifest, ...events }: ManifestDialogProps): ReactNode {
  return (
    <CommandDialog
      {...events}
      title={`Rename ${manifest.name}`}
      description="A name is only a label. The id, and every link to it, stay the same."
      submitLabel="Rename"
      done="Renamed"
      send={(field) => sendCommand(api, manifest.id, { type: "rename", name: field("name") })}
    >
      <Field label="Name">
        <Input name="name" required defaultValue={manifest.name} />
      </Field>
    </CommandDialog>
  );
}

export function RetireDialog({ manifest, ...events }: ManifestDialogProps): ReactNode {
  return (
    <CommandDialog
      {...events}
      danger
      title={`Retire ${manifest.name}`}
      description="It can never act again. Its history stays in the log."
      submitLabel="Retire"
      done={`Retired ${manifest.name}`}
      send={(field) => sendCommand(api, manifest.id, { type: "retire", reason: field("reason") })}
    >
      <Field label="Reason">
        <Textarea name="reason" required />
      </Field>
    </CommandDialog>
  );
}

export function CommitmentDialog({ manifest, ...events }: ManifestDialogProps): ReactNode {
  return (
    <CommandDialog
      {...events}
      title="Add a promise"
      description={`A promise that the branch of ${manifest.name} will owe until it ends.`}
      submitLabel="Add promise"
      done="Promise added"
      send={(field) =>
        sendCommand(api, manifest.id, {
          type: "commitment.create",
          id: newId(),
          terms: field("terms"),
          creditor: field("creditor"),
          subject: field("subject") || null,
          dueAt: field("dueAt") ? new Date(field("dueAt")).toISOString() : null,
          onFork: (field("onFork") || null) as CommandOf<"commitment.create">["onFork"],
          consequential: Boolean(field("consequential")),
          exclusive: Boolean(field("exclusive")),
        })
      }
    >
      <Field label="What is promised">
        <Textarea name="terms" required rows={2} placeholder="Refund 40 EUR" />
      </Field>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Owed to">
          <Input name="creditor" required placeholder="customer/1042" />
        </Field>
        <Field label="About" optional>
          <Input name="subject" placeholder="order/7" />
        </Field>
        <Field label="Due" optional>
          <Input name="dueAt" type="datetime-local" />
        </Field>
        <Field label="At a fork">
          <Select name="onFork">
            <option value="">Decide then</option>
            <option value="shared">All children share it</option>
            <option value="service">The service takes it</option>
            <option value="prohibited">Block the fork</option>
          </Select>
        </Field>
      </div>
      <div>
        <Checkbox name="consequential" defaultChecked label="Consequential" hint="A fork must give it an owner." />
        <Checkbox name="exclusive" label="Exclusive" hint="What it is about can be promised to only one creditor." />
      </div>
    </CommandDialog>
  );
}

export function PreferenceDialog({ manifest, ...events }: ManifestDialogProps): ReactNode {
  return (
    <CommandDialog
      {...events}
      title="Assert a preference"
      description={`It holds for the branch of ${manifest.name}. A merge compares it with the other side's.`}
      submitLabel="Assert"
      done="Preference asserted"
      send={(field) =>
        sendCommand(api, manifest.id, {
          type: "preference.assert",
          proposition: field("proposition"),
          scope: field("scope") || undefined,
          value: readValue(field("value")),
          reason: field("reason"),
          evidence: field("evidence") || null,
        })
      }
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Preference">
          <Input name="proposition" required placeholder="risk tolerance" />
        </Field>
        <Field label="Applies to" optional>
          <Input name="scope" placeholder="Everything" />
        </Field>
      </div>
      <Field label="Value" hint={VALUE_HINT}>
        <Input name="value" required />
      </Field>
      <Field label="Reason">
        <Textarea name="reason" required rows={2} />
      </Field>
      <Field label="Evidence" optional>
        <Input name="evidence" />
      </Field>
    </CommandDialog>
  );
}
