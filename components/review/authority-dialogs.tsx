"use client";

import { type ReactNode, useState } from "react";
import { sendCommand } from "@/lib/client/send-command";
import { refreshAll, api } from "../api";
import { Button } from "../ui/button";
import { CodeBlock } from "../ui/code-block";
import { Dialog, DialogActions } from "../ui/dialog";
import { Field, Input, Textarea } from "../ui/field";
import { Notice } from "../ui/notice";
import { useAction } from "../use-action";
import { CommandDialog } from "./command-dialog";
import type { ManifestDialogProps } from "./ledger-dialogs";
import { ScopePicker } from "./scope-picker";
import { readScopes } from "./typed-text";

export function NarrowDialog({ manifest, ...events }: ManifestDialogProps): ReactNode {
  const [scopes, setScopes] = useState(manifest.authority.scopes);
  return (
    <CommandDialog
      {...events}
      title={`Narrow what ${manifest.name} may do`}
      description="This reaches its delegates too. Only an admin can widen it again."
      submitLabel="Narrow"
      done="Authority narrowed"
      send={() => sendCommand(api, manifest.id, { type: "authority.narrow", scopes })}
    >
      <ScopePicker legend="Scopes to keep" available={manifest.authority.scopes} chosen={scopes} onChange={setScopes} />
    </CommandDialog>
  );
}

export function GrantDialog({ manifest, ...events }: ManifestDialogProps): ReactNode {
  return (
    <CommandDialog
      {...events}
      title={`Grant authority to ${manifest.name}`}
      description="This replaces its branch's present grant."
      submitLabel="Grant"
      done="Authority granted"
      send={(field) =>
        sendCommand(api, manifest.id, {
          type: "authority.grant",
          scopes: readScopes(field("scopes")),
          expiresAt: field("expiresAt") ? new Date(field("expiresAt")).toISOString() : null,
          reason: field("reason"),
        })
      }
    >
      <Field label="Scopes" hint="Separated by spaces, such as payments.refund mail.*">
        <Input name="scopes" required className="font-mono" defaultValue={manifest.authority.scopes.join(" ")} />
      </Field>
      <Field label="Expires" optional hint="Left empty, the new grant never expires.">
        <Input name="expiresAt" type="datetime-local" />
      </Field>
      <Field label="Reason">
        <Textarea name="reason" required rows={2} />
      </Field>
    </CommandDialog>
  );
}

export function RevokeDialog({ manifest, ...events }: ManifestDialogProps): ReactNode {
  return (
    <CommandDialog
      {...events}
      danger
      title={`Revoke the authority of ${manifest.name}`}
      description="Its branch and its delegates can no longer act, but still owe what they owe. Only an admin can grant authority again."
      submitLabel="Revoke"
      done="Authority revoked"
      send={(field) => sendCommand(api, manifest.id, { type: "authority.revoke", reason: field("reason") })}
    >
      <Field label="Reason">
        <Textarea name="reason" required />
      </Field>
    </CommandDialog>
  );
}

export function CredentialDialog({ manifest, onClose, onChanged }: ManifestDialogProps): ReactNode {
  const [token, setToken] = useState<string>();
  const { run, busy, problem } = useAction();

  async function issue(): Promise<void> {
    setToken((await sendCommand(api, manifest.id, { type: "credential.issue" })).token);
    onChanged?.();
    await refreshAll();
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`A credential for ${manifest.name}`}
      description="Whoever holds it acts as this incarnation, and as no other."
    >
      {token ? (
        <>
          <CodeBlock wrap code={token} label="the credential" />
          <Notice tone="warn">Copy it now. Stemma keeps only its hash and cannot show it again.</Notice>
          <Button className="self-end" onClick={onClose}>
            Done
          </Button>
        </>
      ) : (
        <>
          {manifest.authority.keyId && <Notice tone="warn">Its present credential will stop working.</Notice>}
          <DialogActions problem={problem}>
            <Button variant="primary" busy={busy} onClick={() => run(issue)}>
              Issue credential
            </Button>
          </DialogActions>
        </>
      )}
    </Dialog>
  );
}
