import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/choice";
import { Field, Input } from "@/components/ui/field";
import type { TotalScope } from "@/lib/contract/schema/policy";
import { AmountField } from "./amount-field";
import type { Unfinished } from "./policy-text";
import { ChoiceField, TextField } from "./rule-fields";
import { RuleList } from "./rule-list";

type Rules = Unfinished["acts"];

const SCOPES: Record<TotalScope, string> = {
  creditor: "Each creditor",
  target: "Each target",
  lineage: "Each lineage or conversation",
  fleet: "The whole fleet",
};

type HoursProps = {
  label: string;
  placeholder: string;
  hint?: string;
  value: number | undefined;
  onChange(hours: number | undefined): void;
};

export function HoursField({ label, placeholder, hint, value, onChange }: HoursProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      <Input
        type="number"
        min={0}
        step="any"
        placeholder={placeholder}
        value={value ?? ""}
        onChange={({ target }) => onChange(target.value === "" ? undefined : target.valueAsNumber)}
      />
    </Field>
  );
}

export function ActRules({ rules, onChange }: { rules: Rules; onChange(rules: Rules): void }): ReactNode {
  return (
    <RuleList
      title="Limits and approvals"
      description="Every limit whose action matches counts. No approval lifts a cap or a total."
      noun="limit"
      unordered
      rules={rules}
      blank={{ action: "" }}
      onChange={onChange}
    >
      {({ action, unit, max, approveAbove, total, approve, repeat }, change) => (
        <>
          <TextField
            label="Action"
            placeholder="Such as payments.*"
            value={action}
            onChange={(typed) => change({ action: typed })}
          />
          <TextField
            label="Unit"
            placeholder="Such as EUR"
            value={unit}
            onChange={(typed) => change({ unit: typed })}
          />
          <AmountField
            label="Ask a person above"
            placeholder="Never"
            value={approveAbove}
            onChange={(typed) => change({ approveAbove: typed })}
          />
          <AmountField
            label="Refuse one act above"
            placeholder="No cap"
            value={max}
            onChange={(typed) => change({ max: typed })}
          />
          <AmountField
            label="Refuse a total above"
            placeholder="No total"
            value={total?.max}
            onChange={(typed) => change({ total: typed ? { per: "creditor", ...total, max: typed } : undefined })}
          />
          {total && (
            <>
              <ChoiceField
                label="Counted for"
                words={SCOPES}
                value={total.per}
                onChange={(per) => change({ total: { ...total, per } })}
              />
              <HoursField
                label="Over the last hours"
                placeholder="For ever"
                value={total.hours}
                onChange={(hours) => change({ total: { ...total, hours } })}
              />
            </>
          )}
          <div className="col-span-full">
            <Checkbox
              label="Ask a person every time"
              checked={Boolean(approve)}
              onChange={({ target }) => change({ approve: target.checked })}
            />
            <Checkbox
              label="Ask a person about a repeat, in place of refusing it"
              checked={Boolean(repeat)}
              onChange={({ target }) => change({ repeat: target.checked ? "review" : undefined })}
            />
          </div>
        </>
      )}
    </RuleList>
  );
}
