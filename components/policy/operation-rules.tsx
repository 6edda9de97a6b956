import type { ReactNode } from "react";
import type { ForkRuleName, PreferenceRule } from "@/lib/contract/schema/policy";
import { Field } from "../ui/field";
import { ListInput } from "./list-input";
import type { Unfinished } from "./policy-text";
import { ChoiceField, TextField } from "./rule-fields";
import { RuleList } from "./rule-list";

const FORK_OUTCOMES: Record<ForkRuleName, string> = {
  assigned: "Goes to one child",
  shared: "Is shared by the children",
  service: "Stays outside the agents",
  prohibited: "Blocks the fork",
};

const PREFERENCE_OUTCOMES: Record<PreferenceRule["rule"], string> = {
  "sole-revision": "The only one revised",
  latest: "The latest",
  average: "The average",
  veto: "That of one role",
  priority: "That of the highest role",
  plural: "All of them, and act on none",
};

type Props<Kind extends keyof Unfinished> = { rules: Unfinished[Kind]; onChange(rules: Unfinished[Kind]): void };

export function ForkRules({ rules, onChange }: Props<"forkRules">): ReactNode {
  return (
    <RuleList
      title="Promises at a fork"
      description="The first rule that matches says where a promise goes. In a pattern, * stands for any text."
      noun="fork rule"
      rules={rules}
      blank={{ rule: "shared" }}
      onChange={onChange}
    >
      {(entry, change) => (
        <>
          <TextField
            label="Creditor"
            placeholder="Any"
            value={entry.creditor}
            onChange={(creditor) => change({ creditor })}
          />
          <TextField
            label="Subject"
            placeholder="Any"
            value={entry.subject}
            onChange={(subject) => change({ subject })}
          />
          <ChoiceField
            label="The promise"
            words={FORK_OUTCOMES}
            value={entry.rule}
            onChange={(rule) => change({ rule, role: undefined })}
          />
          {entry.rule === "assigned" && (
            <TextField
              label="The child's role"
              placeholder="Required"
              value={entry.role}
              onChange={(role) => change({ role })}
            />
          )}
        </>
      )}
    </RuleList>
  );
}

export function PreferenceRules({ rules, onChange }: Props<"preferenceRules">): ReactNode {
  return (
    <RuleList
      title="Preferences at a merge"
      description="The first rule that matches settles a conflict, if it was published before the branches parted."
      noun="preference rule"
      rules={rules}
      blank={{ proposition: "*", rule: "sole-revision" }}
      onChange={onChange}
    >
      {(entry, change) => (
        <>
          <TextField
            label="Proposition"
            placeholder="Required"
            value={entry.proposition}
            onChange={(proposition) => change({ proposition })}
          />
          <ChoiceField
            label="The value to keep"
            words={PREFERENCE_OUTCOMES}
            value={entry.rule}
            onChange={(rule) => change({ rule, role: undefined, roles: undefined })}
          />
          {entry.rule === "veto" && (
            <TextField label="Role" placeholder="Required" value={entry.role} onChange={(role) => change({ role })} />
          )}
          {entry.rule === "priority" && (
            <Field label="Roles, highest first" hint="With commas between them." className="col-span-full">
              <ListInput placeholder="Required" values={entry.roles} onChange={(roles) => change({ roles })} />
            </Field>
          )}
        </>
      )}
    </RuleList>
  );
}
