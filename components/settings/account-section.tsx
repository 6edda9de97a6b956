"use client";

import type { ReactNode } from "react";
import type { Fields } from "../access/action-form";
import { NewPasswordField } from "../access/new-password-field";
import { api } from "../api";
import { useCaller } from "../caller";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Field, Input } from "../ui/field";
import { Section } from "../ui/page";
import { capitalise } from "../words";
import { ConfirmDialog } from "./confirm-dialog";
import { Row } from "./row";

type Props = { account: { email: string; hasPassword: boolean } | null; label: string | null };

async function changePassword({ currentPassword = "", newPassword = "" }: Fields): Promise<string> {
  await api.call("POST /session/password", { body: { currentPassword, newPassword } });
  return "Changed your password";
}

export function AccountSection({ account, label }: Props): ReactNode {
  const { actor, role } = useCaller();
  const title = (
    <>
      {actor.name}
      <Badge>{capitalise(role)}</Badge>
      {label && <Badge mono>{label}</Badge>}
    </>
  );
  return (
    <Section title="You">
      <Card>
        <ul>
          <Row title={title} detail={account?.email ?? "Signed in with a token, so decisions carry the token's name."}>
            {account?.hasPassword && (
              <ConfirmDialog
                title="Change your password"
                description="Your other browsers are signed out."
                action="Change password"
                trigger={<Button size="sm">Change password</Button>}
                onConfirm={changePassword}
              >
                <Field label="Current password">
                  <Input name="currentPassword" type="password" autoComplete="current-password" required />
                </Field>
                <NewPasswordField name="newPassword" label="New password" />
              </ConfirmDialog>
            )}
          </Row>
        </ul>
      </Card>
    </Section>
  );
}
