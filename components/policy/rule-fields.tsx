import type { ReactNode } from "react";
import { Field, Input, Select } from "../ui/field";

type TextProps = { label: string; placeholder: string; value: string | undefined; onChange: (value: string) => void };

export function TextField({ label, placeholder, value = "", onChange }: TextProps): ReactNode {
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

type ChoiceProps<Name extends string> = {
  label: string;
  words: Record<Name, string>;
  value: Name;
  onChange: (value: Name) => void;
};

export function ChoiceField<Name extends string>({ label, words, value, onChange }: ChoiceProps<Name>): ReactNode {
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
