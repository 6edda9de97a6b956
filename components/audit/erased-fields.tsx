import clsx from "clsx";
import type { ReactNode } from "react";
import { REFUSAL } from "@/lib/contract/erasure/eraser";
import { groupBy } from "@/lib/contract/lists";
import type { ErasurePreview } from "@/lib/contract/schema/audit";
import { counted } from "@/lib/contract/words";
import { Button } from "../ui/button";
import { capitalise, listOf } from "../words";

type ErasedField = ErasurePreview["fields"][number];

/** How much of the text that stays is shown on each side of what goes. */
const CONTEXT = 60;
const MARKER = /\[erased #\d+\]/;
const FIELD_NAMES: Record<string, string> = { actorName: "recorded by", because: "reason", for: "creditor" };

const shortened = (text: string): string =>
  text.length > 2 * CONTEXT ? `${text.slice(0, CONTEXT)} … ${text.slice(-CONTEXT)}` : text;

/** The text as it is, with what goes struck through. What stays is whatever lies between the new text's markers. */
function Struck({ before, after }: Pick<ErasedField, "before" | "after">): ReactNode {
  const staying = MARKER.test(after) ? after.split(MARKER) : ["", ""];
  const parts: ReactNode[] = [];
  let at = 0;
  for (const [index, kept] of staying.entries()) {
    const start =
      index === 0 ? 0 : index === staying.length - 1 ? before.length - kept.length : before.indexOf(kept, at + 1);
    if (start > at)
      parts.push(
        <del key={index} className="rounded-sm bg-danger-soft text-danger">
          {before.slice(at, start)}
        </del>,
      );
    parts.push(shortened(kept));
    at = Math.max(start, at) + kept.length;
  }
  return parts;
}

function fieldLabel(path: string): string {
  const name =
    path
      .replace(/\[\d+\]/g, "")
      .split(".")
      .at(-1) ?? path;
  return capitalise(FIELD_NAMES[name] ?? name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

/** "3 events and 1 refusal". */
export function placesErased({ events, refusals }: ErasurePreview["counts"]): string {
  return listOf(
    [events > 0 && counted(events, "event"), refusals > 0 && counted(refusals, "refusal")].filter(
      (words) => words !== false,
    ),
  );
}

type Props = { preview: ErasurePreview; skip: number; onSkip(skip: number): void; stale: boolean };

export function ErasedFields({ preview: { fields, counts }, skip, onSkip, stale }: Props): ReactNode {
  if (counts.fields === 0)
    return (
      <p role="status" className="text-muted">
        Nothing that people wrote here matches, so nothing would go.
      </p>
    );
  const events = [...groupBy(fields, ({ lineageId, seq }) => `${seq} ${lineageId}`)];
  const last = skip + fields.length;
  return (
    <section aria-label="What goes" aria-busy={stale} className={clsx("flex flex-col gap-1.5", stale && "opacity-60")}>
      <p role="status" className="text-[0.8125rem] font-medium">
        Text goes from {counted(counts.fields, "field")} of {placesErased(counts)}
        {counts.lineages > 1 && `, in ${counted(counts.lineages, "conversation")}`}
      </p>
      <ul
        tabIndex={0}
        aria-label="Fields"
        className="max-h-64 divide-y overflow-y-auto rounded-lg border text-[0.8125rem]"
      >
        {events.map(([key, ofEvent]) => (
          <li key={key} className="px-3 py-2 wrap-anywhere">
            <p className="text-xs text-muted">
              {ofEvent[0].seq === REFUSAL.seq ? "What the gate stopped" : `Event ${ofEvent[0].seq}`}
              {counts.lineages > 1 && ` of ${ofEvent[0].lineageName}`}
              {ofEvent[0].creditor && ` · about ${ofEvent[0].creditor}`}
            </p>
            <dl className="mt-0.5 grid grid-cols-[5.5rem_minmax(0,1fr)] gap-x-3 gap-y-0.5">
              {ofEvent.map(({ field, before, after }, index) => (
                <div key={index} className="contents">
                  <dt title={field} className="text-faint">
                    {fieldLabel(field)}
                  </dt>
                  <dd>
                    <Struck before={before} after={after} />
                  </dd>
                </div>
              ))}
            </dl>
          </li>
        ))}
      </ul>
      {fields.length < counts.fields && (
        <div className="flex items-center gap-2 text-xs text-muted">
          Fields {(skip + 1).toLocaleString("en-GB")} to {last.toLocaleString("en-GB")}
          <Button size="sm" onClick={() => onSkip(last < counts.fields ? last : 0)}>
            {last < counts.fields ? "Show the next" : "Back to the first"}
          </Button>
        </div>
      )}
    </section>
  );
}
