import { type Erasable, writtenIn } from "../events/redact";
import type { Repeat } from "../schema/audit";
import { ownWordsOf } from "./eraser";
import { detailsIn, occursIn, patternFor, skeletonOf } from "./matching";

/** Shorter texts turn up by chance: inside another text, and as the whole of one. */
const TELLING_LENGTH = { within: 8, whole: 3 };
/** Of a longer text only the details are looked for. */
const LONGEST_TEXT = 500;
const MOST_TEXTS = 1000;
const OTHERS_NAMED = 3;

type Sought = { skeleton: string; pattern: RegExp; events: number; others: Set<string> };

/** Finds where the text of events that are erased whole turns up in those that stay. */
export class Repeats {
  private readonly sought = new Map<string, Sought>();
  private readonly creditors = new Set<string | undefined>([undefined]);

  lookFor(event: Erasable, creditor: string | undefined): void {
    this.creditors.add(creditor);
    for (const text of ownWordsOf(event).flatMap((words) => [words.trim(), ...detailsIn(words)])) {
      const fits = text.length >= TELLING_LENGTH.whole && text.length <= LONGEST_TEXT;
      if (fits && !this.sought.has(text) && this.sought.size < MOST_TEXTS)
        this.sought.set(text, {
          skeleton: skeletonOf(text),
          pattern: patternFor([text]),
          events: 0,
          others: new Set(),
        });
    }
  }

  get isEmpty(): boolean {
    return this.sought.size === 0;
  }

  /** Whether the event has any of them. */
  lookIn(event: Erasable, creditor: string | undefined): boolean {
    const written = writtenIn(event, ["actorName"]);
    const skeleton = skeletonOf(written.join(" "));
    let found = false;
    for (const [text, sought] of this.sought) {
      if (!skeleton.includes(sought.skeleton)) continue;
      const isShort = text.length < TELLING_LENGTH.within && detailsIn(text).length === 0;
      if (!written.some((words) => (isShort ? words === text : occursIn(words, sought.pattern)))) continue;
      found = true;
      sought.events++;
      if (creditor && !this.creditors.has(creditor) && sought.others.size < OTHERS_NAMED) sought.others.add(creditor);
    }
    return found;
  }

  get found(): Repeat[] {
    return [...this.sought].flatMap(([text, { events, others }]) =>
      events > 0 ? { text, events, others: [...others] } : [],
    );
  }
}
