import { sameJson } from "../digest";
import { type Erasable, remainsOf, withoutMatches, writtenIn } from "../events/redact";
import { fieldName } from "../parse";
import type { ErasureScope } from "../schema/audit";
import type { Json } from "../schema/primitives";
import { Matters } from "./matters";

import { patternFor } from "./matching";

export type FieldChange = { field: string; before: string; after: string };

/** What becomes of one event. */
export type Fate = {
  creditor: string | undefined;
  /** The event that began the promise or the act that it is about. */
  matter: number | undefined;
  /** All its text goes, and not only what was named. */
  whole: boolean;
  /** Its data without what the chosen events and the creditor account for, before any named text is taken out. */
  kept: Json;
  remains: Json;
  changes: FieldChange[];
};

type Named = { target?: string; for?: string | null };

const asText = (value: Json | undefined): string => (typeof value === "string" ? value : JSON.stringify(value));
const isContainer = (value: Json | undefined): value is Record<string, Json> =>
  typeof value === "object" && value !== null;

function changesBetween(before: Json | undefined, after: Json | undefined, path: PropertyKey[] = []): FieldChange[] {
  if (before === after) return [];
  if (isContainer(before) && isContainer(after) && sameJson(Object.keys(before), Object.keys(after))) {
    return Object.keys(before).flatMap((name) =>
      changesBetween(before[name], after[name], [...path, Array.isArray(before) ? Number(name) : name]),
    );
  }
  return [{ field: fieldName(path), before: asText(before), after: asText(after) }];
}

/** What the gate keeps of a refusal is in no event. It is erased as if it were one, after the last. */
export const REFUSAL = { seq: 0, type: "refusal" };

/** Decides what an erasure takes from each event of one log. Give it every event, in order, and then its refusals. */
export function eraser({ events = [], texts = [], creditor: asked }: ErasureScope): (event: Erasable) => Fate {
  const chosen = new Set(events === "all" ? [] : events);
  const matters = new Matters();
  const [name, named] = [patternFor(asked ? [asked] : []), patternFor(texts)];

  const erasedTargets = new Set<string | undefined>();

  return (event) => {
    const { act, ...own } = event.data as Named & { act?: Named };
    const { target, for: payee } = act ?? own;
    const isRefusal = event.type === REFUSAL.type;
    const { creditor, since: matter } = isRefusal
      ? { creditor: payee ?? undefined, since: undefined }
      : (matters.of(event) ?? {});
    // A refusal repeats the target of the act that stood in its way.
    const isChosen =
      events === "all" ||
      chosen.has(event.seq) ||
      (isRefusal && erasedTargets.has(target) && (creditor ?? asked) === (asked ?? creditor));
    const isTheirs = asked !== undefined && creditor === asked;
    if (!isRefusal && (isChosen || isTheirs)) erasedTargets.add(target);
    // The name of whoever recorded it is not the creditor's, and another creditor's name may contain this one's.
    let kept = isChosen || isTheirs ? remainsOf(event, isChosen ? [] : ["actorName"]) : event.data;
    if (asked && creditor === undefined) kept = withoutMatches({ ...event, data: kept }, name);
    const remains = texts.length > 0 ? withoutMatches({ ...event, data: kept }, named) : kept;
    return {
      creditor,
      matter,
      whole: isChosen || isTheirs,
      kept,
      remains,
      changes: changesBetween(event.data, remains),
    };
  };
}

/** What people wrote in an event. Elsewhere than in a settlement, `because` is Stemma's own wording. */
export const ownWordsOf = (event: Erasable): string[] =>
  writtenIn(event, event.type === "commitment.settled" ? ["actorName"] : ["actorName", "because"]);
