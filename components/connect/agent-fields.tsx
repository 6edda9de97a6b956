import type { ReactNode } from "react";
import type { NewFleet } from "@/lib/contract/schema/fleets";
import { readScopes } from "../review/typed-text";
import { Field, Input, Textarea } from "../ui/field";

/** What a fleet and a single agent both start with. */
export function AgentFields({ sponsor, scopes }: { sponsor: string; scopes?: string }): ReactNode {
  return (
    <>
      <Field label="Sponsor" hint="Who answers for it.">
        <Input required name="sponsor" defaultValue={sponsor} />
      </Field>
      <Field
        label="What it may do"
        hint="Actions that you name, with spaces between them. mail.* covers all that start with mail."
        className="sm:col-span-2"
      >
        <Input
          required
          name="scopes"
          defaultValue={scopes}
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
    </>
  );
}

export function agentFieldsOf(form: FormData, author: string): Pick<NewFleet, "sponsor" | "scopes" | "identity"> {
  const text = `${form.get("identity")}`;
  return {
    sponsor: `${form.get("sponsor")}`,
    scopes: readScopes(`${form.get("scopes")}`),
    identity: text.trim() ? { text, author } : undefined,
  };
}
