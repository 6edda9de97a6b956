import { ArrowUp, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button";

type Props<Rule> = {
  title: string;
  description: string;
  /** Such as "fork rule". */
  noun: string;
  rules: Rule[] | undefined;
  blank: NoInfer<Rule>;
  /** They all count, so there is nothing to move. */
  unordered?: boolean;
  onChange: (rules: Rule[]) => void;
  children: (rule: Rule, change: (fields: Partial<Rule>) => void) => ReactNode;
};

/** Rules of which the first that matches counts, so their order can be changed. */
export function RuleList<Rule>({
  title,
  description,
  noun,
  rules = [],
  blank,
  unordered,
  onChange,
  children,
}: Props<Rule>): ReactNode {
  return (
    <fieldset className="flex min-w-0 flex-col items-start gap-2">
      <legend className="font-medium">{title}</legend>
      <p className="text-xs/5 text-muted">{description}</p>
      {rules.map((rule, index) => (
        <div
          key={index}
          role="group"
          aria-label={`${noun} ${index + 1}`}
          className="flex w-full gap-1 rounded-lg border bg-sunken py-3 pr-1 pl-3"
        >
          <div className="grid min-w-0 flex-1 gap-x-2 gap-y-2.5 @sm:grid-cols-2">
            {children(rule, (fields) => onChange(rules.with(index, { ...rule, ...fields })))}
          </div>
          <div className="-mt-1.5 flex flex-col">
            <Button
              variant="ghost"
              size="icon"
              aria-label="Remove"
              title="Remove"
              onClick={() => onChange(rules.toSpliced(index, 1))}
            >
              <X aria-hidden />
            </Button>
            {index > 0 && !unordered && (
              <Button
                variant="ghost"
                size="icon"
                aria-label="Move up"
                title="Move up"
                onClick={() => onChange(rules.toSpliced(index, 1).toSpliced(index - 1, 0, rule))}
              >
                <ArrowUp aria-hidden />
              </Button>
            )}
          </div>
        </div>
      ))}
      <Button size="sm" onClick={() => onChange([...rules, blank])}>
        <Plus aria-hidden /> Add a {noun}
      </Button>
    </fieldset>
  );
}
