import { RULE_WORDS } from "@/lib/contract/reviews/answer-words";
import type { Party } from "../form/party";
import { type Destination, destinationKey } from "./fork-fields";

export type Column = { key: string; label: string; meaning: string; destination: Destination; colour?: string };

const RULES = [
  ["shared", "Every child owes it, once."],
  ["service", "The service as a whole owes it."],
  ["prohibited", "No fork until it is settled."],
] as const;

export function columnsFor(children: Party[]): Column[] {
  const columns = [
    ...children.map(({ id, name, colour }) => ({
      label: name,
      meaning: `${name} alone owes it.`,
      destination: { rule: "assigned", to: id } as const,
      colour,
    })),
    ...RULES.map(([rule, meaning]) => ({ label: RULE_WORDS[rule], meaning, destination: { rule } })),
  ];
  return columns.map((column) => ({ ...column, key: destinationKey(column.destination) }));
}

/** Up to this many columns are a grid of radios. More are a list to choose from. */
export const MOST_COLUMNS = 7;
