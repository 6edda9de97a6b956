import { clipped } from "./words";

// An imported session is named by its first prompt, which is too long to build other names and headings from.
export const HANDY_LENGTH = 40;

export function shortName(name: string): string {
  if (name.length <= HANDY_LENGTH) return name;
  // Cut at a word, if one ends near the limit.
  return clipped(name, HANDY_LENGTH).replace(/[\s,]+\S{0,12}…$/, "…");
}

/** A column's heading has room for about this much. */
const SHARED_START = 20;

/** Short names that still differ, if the whole ones do: a long start that two have in common is left out. */
export function distinctNames(names: string[]): string[] {
  const sorted = [...new Set(names)].sort();
  const sharedWith = (name: string, other = ""): number => {
    let length = 0;
    while (length < name.length && name[length] === other[length]) length++;
    return length;
  };
  const short = new Map(
    sorted.map((name, index) => {
      const shared = Math.max(sharedWith(name, sorted[index - 1]), sharedWith(name, sorted[index + 1]));
      if (shared < SHARED_START) return [name, shortName(name)];
      const word = name.lastIndexOf(" ", shared - 1) + 1;
      const rest = name.slice(shared - word < SHARED_START / 2 ? word : shared - 3);
      return [name, shortName(`${clipped(name.split(" ")[0] ?? "", 12).replace(/…$/, "")}… ${rest}`.toWellFormed())];
    }),
  );
  return names.map((name) => short.get(name) ?? name);
}
