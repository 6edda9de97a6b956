import { clipped } from "@/lib/contract/words";

// An imported session is named by its first prompt, which is too long to build other names and headings from.
const HANDY_LENGTH = 40;

export function shortName(name: string): string {
  if (name.length <= HANDY_LENGTH) return name;
  // Cut at a word, if one ends near the limit.
  return clipped(name, HANDY_LENGTH).replace(/[\s,]+\S{0,12}…$/, "…");
}

/** A first name for a child: made from its parents' if that stays short, and otherwise the plain one. */
export function proposedName(fromParents: string, plain: string): string {
  return fromParents.length > HANDY_LENGTH ? plain : fromParents;
}
