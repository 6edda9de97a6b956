// An imported session is named by its first prompt, which is too long to build other names and headings from.
const HANDY_LENGTH = 40;

export function shortName(name: string): string {
  const characters = [...name];
  return characters.length > HANDY_LENGTH
    ? `${characters
        .slice(0, HANDY_LENGTH - 1)
        .join("")
        .trimEnd()}…`
    : name;
}

/** A first name for a child: made from its parents' if that stays short, and otherwise the plain one. */
export function proposedName(fromParents: string, plain: string): string {
  return fromParents.length > HANDY_LENGTH ? plain : fromParents;
}
