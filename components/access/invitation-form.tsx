"use client";

import { type ReactNode, useSyncExternalStore } from "react";
import useSWRImmutable from "swr/immutable";
import type { Invitee } from "@/lib/api/schemas/people";
import type { StemmaError } from "@/lib/client/errors";
import { mayPass } from "@/lib/client/failure";
import { api } from "../api";
import { Button, LinkButton } from "../ui/button";
import { buttonClass } from "../ui/button-style";
import { Field, Input } from "../ui/field";
import { SkeletonRows } from "../ui/skeleton";
import { ActionForm, type Fields } from "./action-form";
import { Entrance } from "./entrance";
import { NewPasswordField } from "./new-password-field";

function onHashChange(changed: () => void): () => void {
  window.addEventListener("hashchange", changed);
  return () => window.removeEventListener("hashchange", changed);
}

export function InvitationForm({ provider }: { provider: string | null }): ReactNode {
  const invitation = useSyncExternalStore(
    onHashChange,
    () => window.location.hash.slice(1),
    () => null,
  );
  const { data: invitee, error } = useSWRImmutable<Invitee, StemmaError, string | null>(
    invitation || null,
    (invitation) => api.call("POST /invitations/preview", { body: { invitation } }),
    { shouldRetryOnError: mayPass },
  );

  async function accept({ name = "", password = "" }: Fields): Promise<void> {
    await api.call("POST /invitations/accept", { body: { invitation: invitation ?? "", name, password } });
    window.location.replace("/");
  }

  if (error || invitation === "") {
    return (
      <Entrance title="This link does not work" description={error?.message ?? "Its end is missing. Copy all of it."}>
        <LinkButton href="/sign-in">Go to sign-in</LinkButton>
      </Entrance>
    );
  }
  if (!invitee) {
    return (
      <Entrance title="Invitation">
        <SkeletonRows rows={3} />
      </Entrance>
    );
  }

  const isNew = invitee.name === null;
  return (
    <Entrance
      title={isNew ? "Join Stemma" : "Choose a new password"}
      description={isNew ? `${invitee.invitedBy} invited you, with the ${invitee.role} role.` : undefined}
    >
      <ActionForm
        onSubmit={accept}
        buttons={(busy) => (
          <Button type="submit" variant="primary" busy={busy}>
            {isNew ? "Create account" : "Save and sign in"}
          </Button>
        )}
      >
        <Field label="Email address">
          <Input value={invitee.email} autoComplete="username" readOnly className="text-muted" />
        </Field>
        <Field label="Your name" hint="It is recorded with each decision that you make.">
          <Input name="name" defaultValue={invitee.name ?? ""} autoComplete="name" required autoFocus={isNew} />
        </Field>
        <NewPasswordField name="password" label="Password" />
      </ActionForm>
      {provider && isNew && (
        <a href="/sign-in/oidc" className={buttonClass({ className: "-mt-2" })}>
          Continue with {provider} instead
        </a>
      )}
    </Entrance>
  );
}
