import clsx from "clsx";
import type { ReactNode } from "react";
import { distinctNames } from "@/lib/contract/names";
import type { ColourOf } from "./use-branch-colours";

/** A child of a fork or a side of a merge, as one form names and colours it throughout. */
export type Party = { id: string; name: string; colour: string };

/** Names need not be unique, so those that repeat are numbered. */
export function partiesOf(members: { id: string; name: string }[], colourOf: ColourOf): Party[] {
  const names = distinctNames(members.map(({ name }, index) => name.trim() || `child ${index + 1}`));
  const repeated = new Set(names.filter((name, index) => names.indexOf(name) !== index));
  return members.map(({ id }, index) => {
    const name = names[index] ?? id;
    return { id, name: repeated.has(name) ? `${name} (${index + 1})` : name, colour: colourOf(id, index) };
  });
}

export function Dot({ colour, className }: { colour: string; className?: string }): ReactNode {
  return (
    <span
      aria-hidden
      className={clsx("inline-block size-2 shrink-0 rounded-full", className)}
      style={{ background: colour }}
    />
  );
}
