"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { allows } from "@/lib/contract/scopes";
import { Button } from "../ui/button";
import { Checkbox, ChoiceGroup } from "../ui/choice";
import { Input } from "../ui/field";
import { readScopes } from "./typed-text";

type Props = {
  legend: ReactNode;
  available: string[];
  chosen: string[];
  onChange: (scopes: string[]) => void;
  readOnly?: boolean;
  hideLegend?: boolean;
};

/** Ticks scopes on and off. Where a wildcard is on offer, a narrower scope can be typed. */
export function ScopePicker({ legend, available, chosen, onChange, readOnly, hideLegend }: Props): ReactNode {
  const [typed, setTyped] = useState("");
  const offered = [...new Set([...available, ...chosen])];
  const wildcard = available.find((scope) => scope.endsWith("*"));

  function add(): void {
    const narrower = readScopes(typed);
    // A wildcard that stayed ticked would make the narrower scope mean nothing.
    const kept = chosen.filter((scope) => !narrower.some((one) => allows([scope], one)));
    if (narrower.length > 0) onChange([...new Set([...kept, ...narrower])]);
    setTyped("");
  }

  return (
    <ChoiceGroup legend={legend} hideLegend={hideLegend} className="flex flex-wrap items-center gap-x-4 gap-y-1">
      {offered.length === 0 && <p className="text-muted">No scopes to pass on.</p>}
      {offered.map((scope) => (
        <Checkbox
          key={scope}
          label={scope === "*" ? "All that is allowed today" : <span className="font-mono text-xs">{scope}</span>}
          checked={chosen.includes(scope)}
          disabled={readOnly}
          onChange={({ target }) =>
            onChange(offered.filter((other) => (other === scope ? target.checked : chosen.includes(other))))
          }
        />
      ))}
      {wildcard && !readOnly && (
        <div className="mt-1 flex w-full items-center gap-1">
          <Input
            aria-label="A narrower scope"
            placeholder={wildcard === "*" ? "Or only some, such as mail.*" : `Narrower than ${wildcard}`}
            className="w-full max-w-60"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            onBlur={add}
            onKeyDown={(event) => {
              if (event.key !== "Enter") return;
              event.preventDefault();
              add();
            }}
          />
          <Button variant="ghost" size="icon" aria-label="Add the scope" onClick={add}>
            <Plus aria-hidden />
          </Button>
        </div>
      )}
    </ChoiceGroup>
  );
}
