import { HANDY_LENGTH } from "@/lib/contract/names";

/** A first name for a child: made from its parents' if that stays short, and otherwise the plain one. */
export function proposedName(fromParents: string, plain: string): string {
  return fromParents.length > HANDY_LENGTH ? plain : fromParents;
}
