import type { ReactNode } from "react";
import { Checkbox, ChoiceGroup } from "../ui/choice";
import { Field } from "../ui/field";
import { ActRules, HoursField } from "./act-rules";
import { ListInput } from "./list-input";
import { ForkRules, PreferenceRules } from "./operation-rules";
import type { Unfinished } from "./policy-text";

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
      <ActRules rules={policy.acts} onChange={(acts) => set({ acts })} />
      <ForkRules rules={policy.forkRules} onChange={(forkRules) => set({ forkRules })} />
      <PreferenceRules rules={policy.preferenceRules} onChange={(preferenceRules) => set({ preferenceRules })} />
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
          hint="When an operator's merge states no authority."
          checked={policy.mergeAuthority === "intersection"}
          onChange={({ target }) => set({ mergeAuthority: target.checked ? "intersection" : undefined })}
        />
        <Checkbox
          label="Let an agent merge without a person"
          hint="If nothing conflicts, and it gains no authority."
          checked={Boolean(policy.agentMerges)}
          onChange={({ target }) => set({ agentMerges: target.checked })}
        />
        <Checkbox
          label="Nobody may approve their own request"
          checked={Boolean(policy.separateApprover)}
          onChange={({ target }) => set({ separateApprover: target.checked })}
        />
      </ChoiceGroup>
      <HoursField
        label="Hours in which a review is due"
        placeholder="No due time"
        hint="For reviews that open from then on. A late one is marked and announced, and never decided by default."
        value={policy.reviewWithin?.hours}
        onChange={(hours) => set({ reviewWithin: hours === undefined ? undefined : { hours } })}
      />
    </div>
  );
}
