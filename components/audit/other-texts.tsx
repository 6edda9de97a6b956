import type { ReactNode } from "react";
import { unique } from "@/lib/contract/lists";
import type { Repeat } from "@/lib/contract/schema/audit";
import { clipped, counted } from "@/lib/contract/words";
import { Button } from "../ui/button";
import { Checkbox, ChoiceGroup } from "../ui/choice";
import { Field, Input } from "../ui/field";
import { listOf } from "../words";

const SHORTEST = 3;

type Props = {
  repeats: Repeat[];
  texts: string[];
  onChange(texts: string[]): void;
  typed: string;
  onType(typed: string): void;
};

/** Texts to take out wherever they occur: those that other events repeat, and any that the person names. */
export function OtherTexts({ repeats, texts, onChange, typed, onType }: Props): ReactNode {
  const offered = unique([...repeats.map(({ text }) => text), ...texts]);
  const staying = repeats.filter(({ text }) => !texts.includes(text));
  const theirsAlone = staying.filter(({ others }) => others.length === 0).map(({ text }) => text);

  function add(): void {
    if (typed.trim().length < SHORTEST) return;
    onChange(unique([...texts, typed.trim()]));
    onType("");
  }

  function hintFor(text: string): ReactNode {
    const repeat = repeats.find((one) => one.text === text);
    if (!repeat) return "Named by you";
    const shared = repeat.others.length > 0 && (
      <span className="font-medium text-warn"> Erasing it takes it from {listOf(repeat.others)} too.</span>
    );
    return (
      <>
        In {counted(repeat.events, "other event")}.{shared}
      </>
    );
  }

  return (
    <>
      {offered.length > 0 && (
        <ChoiceGroup
          legend={
            repeats.length > 0
              ? "Some of this text is elsewhere too. It stays there unless you tick it."
              : "Erase wherever it occurs"
          }
        >
          {offered.map((text) => (
            <Checkbox
              key={text}
              label={clipped(text, 160)}
              hint={hintFor(text)}
              checked={texts.includes(text)}
              onChange={({ target }) =>
                onChange(target.checked ? [...texts, text] : texts.filter((other) => other !== text))
              }
            />
          ))}
          {theirsAlone.length > 0 && (
            <p className="flex flex-wrap items-center gap-2 text-xs text-muted">
              <Button size="sm" onClick={() => onChange([...texts, ...theirsAlone])}>
                Erase those too
              </Button>
              Ticks all that no other creditor shares.
            </p>
          )}
        </ChoiceGroup>
      )}
      <Field
        label="A text to erase"
        hint="A part that turns up alone, such as a name or a street, is found only if you name it."
      >
        <div className="flex gap-2">
          <Input
            className="flex-1"
            maxLength={500}
            value={typed}
            onChange={({ target }) => onType(target.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter") return;
              event.preventDefault();
              add();
            }}
          />
          <Button
            disabledReason={typed.trim().length < SHORTEST && `Type at least ${SHORTEST} characters.`}
            onClick={add}
          >
            Add
          </Button>
        </div>
      </Field>
    </>
  );
}
