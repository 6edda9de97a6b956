"use client";

import { type ReactNode, useState } from "react";
import type { SignInMethods } from "@/lib/auth/sessions";
import { api } from "../api";
import { Button } from "../ui/button";
import { buttonClass } from "../ui/button-style";
import { Field, Input } from "../ui/field";
import { withQuery } from "../with-query";
import { ActionForm, type Fields } from "./action-form";

export function SignInForm({ methods, next }: { methods: SignInMethods; next: string }): ReactNode {
  const [byToken, setByToken] = useState(!methods.password);

  async function signIn({ token = "", email = "", password = "" }: Fields): Promise<void> {
    await api.call("POST /session", { body: byToken ? { token } : { email, password } });
    window.location.replace(next);
  }

  return (
    <>
      {methods.provider && (
        <>
          <a href={withQuery("/sign-in/oidc", { next })} className={buttonClass({ variant: "primary" })}>
            Continue with {methods.provider}
          </a>
          <p className="flex items-center gap-3 text-xs text-faint before:flex-1 before:border-t after:flex-1 after:border-t">
            or
          </p>
        </>
      )}
      <ActionForm
        key={String(byToken)}
        onSubmit={signIn}
        buttons={(busy) => (
          <Button type="submit" variant={methods.provider ? "secondary" : "primary"} busy={busy}>
            Sign in
          </Button>
        )}
      >
        {byToken ? (
          <Field label="Token" hint="Or open the link that Stemma printed when it started.">
            <Input name="token" type="password" autoComplete="off" required autoFocus={!methods.provider} />
          </Field>
        ) : (
          <>
            <Field label="Email address">
              <Input name="email" type="email" autoComplete="username" required autoFocus={!methods.provider} />
            </Field>
            <Field label="Password" hint="Forgotten it? An admin can give you a link to choose a new one.">
              <Input name="password" type="password" autoComplete="current-password" required />
            </Field>
          </>
        )}
      </ActionForm>
      {methods.password && (
        <Button variant="ghost" size="sm" className="-my-2 self-center" onClick={() => setByToken(!byToken)}>
          {byToken ? "Use a password instead" : "Use a token instead"}
        </Button>
      )}
    </>
  );
}
