import type { OutsideQuery } from "./outside";
import type { Kind } from "./rows";

/** Part of a group that only a correction takes rows out of: its newest members, or those that joined after an event. */
export type Range = { newest: number } | { after: number };

/** `andAbove` says that a branch's delegators will be read next, and theirs after them. */
export type RowQuery = { kind: Kind; key: string; andAbove?: true };
export type GroupQuery = { group: string; range?: Range };
export type Query = RowQuery | GroupQuery | OutsideQuery;

/**
 * Thrown when a pure function reads a fact that is not loaded. The store loads it and calls the function again,
 * so what is loaded is exactly what the rules read. It is no Error, because a stack trace would only cost time.
 */
export class Missing {
  constructor(readonly queries: Query[]) {}
}

/** Like `map`, but asks for what all the items are missing at once: one round trip, not one for each. */
export function each<T, R>(items: readonly T[], read: (item: T) => R): R[] {
  const results: R[] = [];
  const queries: Query[][] = [];
  for (const item of items) {
    try {
      results.push(read(item));
    } catch (thrown) {
      if (thrown instanceof Missing) queries.push(thrown.queries);
      // An earlier item may yet fail first, and the answer must not depend on what happens to be loaded.
      else if (queries.length > 0) break;
      else throw thrown;
    }
  }
  if (queries.length > 0) throw new Missing(queries.flat());
  return results;
}

/** `each` for reads of different types. */
export function together<T extends unknown[]>(...reads: { [N in keyof T]: () => T[N] }): T {
  return each(reads, (read) => read()) as T;
}
