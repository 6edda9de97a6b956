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
  // What is typed counts at once, but gets a box only on Enter: one that came on leaving the field would move the
  // others, and take the next click's target from under the pointer.
  const [typing, setTyping] = useState<{ text: string; ticked: string[] }>();
  const ticked = typing?.ticked ?? chosen;
  const offered = [...new Set([...available, ...ticked])];
  const wildcard = available.find((scope) => scope.endsWith("*"));

  function choose(boxes: string[], text: string): void {
    const narrower = readScopes(text);
    // A wildcard that stayed ticked would make the narrower scope mean nothing.
    const kept = boxes.filter((scope) => !narrower.some((one) => allows([scope], one)));
    setTyping(text ? { text, ticked: boxes } : undefined);
    onChange([...new Set([...kept, ...narrower])]);
  }

  function toggle(scope: string, on: boolean): void {
    const rest = readScopes(typing?.text ?? "").some((one) => on && allows([scope], one)) ? "" : (typing?.text ?? "");
    choose(
      offered.filter((other) => (other === scope ? on : ticked.includes(other))),
      rest,
    );
  }

  const add = (): void => setTyping(undefined);

  return (
    <ChoiceGroup legend={legend} hideLegend={hideLegend} className="flex flex-wrap items-center gap-x-4 gap-y-1">
      {offered.length === 0 && <p className="text-muted">No scopes to pass on.</p>}
      {offered.map((scope) => (
        <Checkbox
          key={scope}
          label={scope === "*" ? "All that is allowed today" : <span className="font-mono text-xs">{scope}</span>}
          checked={chosen.includes(scope)}
          disabled={readOnly}
          onChange={({ target }) => toggle(scope, target.checked)}
        />
      ))}
      {wildcard && !readOnly && (
        <div className="mt-1 flex w-full items-center gap-1">
          <Input
            aria-label="A narrower scope"
            placeholder={wildcard === "*" ? "Or only some, such as mail.*" : `Narrower than ${wildcard}`}
            className="w-full max-w-60"
            value={typing?.text ?? ""}
            onChange={({ target }) => choose(ticked, target.value)}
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
