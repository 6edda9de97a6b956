import type { ReactNode } from "react";
import type { ForkRuleName, PreferenceRule } from "@/lib/contract/schema/policy";
import { Checkbox, ChoiceGroup } from "../ui/choice";
import { Field, Input, Select } from "../ui/field";
import { ListInput } from "./list-input";
import type { Unfinished } from "./policy-text";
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

type TextProps = { label: string; placeholder: string; value: string | undefined; onChange: (value: string) => void };

function Text({ label, placeholder, value = "", onChange }: TextProps): ReactNode {
  return (
    <Field label={label}>
      <Input
        placeholder={placeholder}
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}

type OutcomeProps<Name extends string> = {
  label: string;
  words: Record<Name, string>;
  value: Name;
  onChange: (value: Name) => void;
};

function Outcome<Name extends string>({ label, words, value, onChange }: OutcomeProps<Name>): ReactNode {
  return (
    <Field label={label}>
      <Select value={value} onChange={({ target }) => onChange(target.value as Name)}>
        {Object.entries<string>(words).map(([name, text]) => (
          <option key={name} value={name}>
            {text}
          </option>
        ))}
      </Select>
    </Field>
  );
}

export function PolicyForm({
  policy,
  onChange,
}: {
  policy: Unfinished;
  onChange: (policy: Unfinished) => void;
}): ReactNode {
  const set = (fields: Unfinished): void => onChange({ ...policy, ...fields });
  return (
    <div className="@container flex flex-col gap-6">
      <RuleList
        title="Promises at a fork"
        description="The first rule that matches says where a promise goes. In a pattern, * stands for any text."
        noun="fork rule"
        rules={policy.forkRules}
        blank={{ rule: "shared" }}
        onChange={(forkRules) => set({ forkRules })}
      >
        {(entry, change) => (
          <>
            <Text
              label="Creditor"
              placeholder="Any"
              value={entry.creditor}
              onChange={(creditor) => change({ creditor })}
            />
            <Text label="Subject" placeholder="Any" value={entry.subject} onChange={(subject) => change({ subject })} />
            <Outcome
              label="The promise"
              words={FORK_OUTCOMES}
              value={entry.rule}
              onChange={(rule) => change({ rule, role: undefined })}
            />
            {entry.rule === "assigned" && (
              <Text
                label="The child's role"
                placeholder="Required"
                value={entry.role}
                onChange={(role) => change({ role })}
              />
            )}
          </>
        )}
      </RuleList>
      <RuleList
        title="Preferences at a merge"
        description="The first rule that matches settles a conflict, if it was published before the branches parted."
        noun="preference rule"
        rules={policy.preferenceRules}
        blank={{ proposition: "*", rule: "sole-revision" }}
        onChange={(preferenceRules) => set({ preferenceRules })}
      >
        {(entry, change) => (
          <>
            <Text
              label="Proposition"
              placeholder="Required"
              value={entry.proposition}
              onChange={(proposition) => change({ proposition })}
            />
            <Outcome
              label="The value to keep"
              words={PREFERENCE_OUTCOMES}
              value={entry.rule}
              onChange={(rule) => change({ rule, role: undefined, roles: undefined })}
            />
            {entry.rule === "veto" && (
              <Text label="Role" placeholder="Required" value={entry.role} onChange={(role) => change({ role })} />
            )}
            {entry.rule === "priority" && (
              <Field label="Roles, highest first" hint="With commas between them." className="col-span-full">
                <ListInput placeholder="Required" values={entry.roles} onChange={(roles) => change({ roles })} />
              </Field>
            )}
          </>
        )}
      </RuleList>
      <Field
        label="Actions that may be repeated"
        hint="Such as mail.send, with commas between them. The gate will let these happen again on one target, so leave payments out."
      >
        <ListInput
          placeholder="None"
          spellCheck={false}
          values={policy.repeatable}
          onChange={(repeatable) => set({ repeatable })}
        />
      </Field>
      <ChoiceGroup legend="Authority and approval">
        <Checkbox
          label="Give a merged agent the scopes that all its parents have"
          hint="When an operator's merge states no authority. An agent's merge always goes to review."
          checked={policy.mergeAuthority === "intersection"}
          onChange={({ target }) => set({ mergeAuthority: target.checked ? "intersection" : undefined })}
        />
        <Checkbox
          label="Nobody may approve their own request"
          checked={Boolean(policy.separateApprover)}
          onChange={({ target }) => set({ separateApprover: target.checked })}
        />
      </ChoiceGroup>
    </div>
  );
}
