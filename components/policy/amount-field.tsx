import { type ReactNode, useState } from "react";
import { Field, Input } from "@/components/ui/field";
import { decimal } from "@/lib/contract/schema/primitives";
import { readTypedAmount } from "./typed-amount";

type Props = { label: string; value: string | undefined; placeholder?: string; onChange(value: string): void };

/** Hands on a decimal as the API takes it. What cannot be read is handed on so that it cannot be published either. */
export function AmountField({ label, value = "", placeholder, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState<{ text: string; gave: string }>();
  const text = typed?.gave === value ? typed.text : value;
  const reading = value && !decimal.safeParse(value).success ? readTypedAmount(value) : undefined;

  function type(next: string): void {
    const read = readTypedAmount(next);
    const gave = read.ok ? read.value : decimal.safeParse(next.trim()).success ? next.replace(".", ",") : next;
    setTyped({ text: next, gave });
    onChange(gave);
  }

  return (
    <Field
      label={label}
      error={reading && (reading.ok ? `Type it again as ${reading.value}.` : reading.message)}
      hint={text.trim() !== value && `Read as ${value}`}
    >
      <Input inputMode="decimal" placeholder={placeholder} value={text} onChange={({ target }) => type(target.value)} />
    </Field>
  );
}
