import type { ReactNode } from "react";
import { MIN_PASSWORD_LENGTH } from "@/lib/api/schemas/people";
import { Field, Input } from "../ui/field";

export function NewPasswordField({ name, label }: { name: string; label: string }): ReactNode {
  return (
    <Field label={label} hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
      <Input name={name} type="password" autoComplete="new-password" required minLength={MIN_PASSWORD_LENGTH} />
    </Field>
  );
}
