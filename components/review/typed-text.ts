import type { Json } from "@/lib/contract/schema/primitives";

/** What a person typed as a value: JSON if it is JSON, and text otherwise. */
export function readValue(typed: string): Json {
  try {
    const value = JSON.parse(typed);
    // Digits that a number cannot hold, such as a long account number, stay text.
    return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER ? typed.trim() : value;
  } catch {
    return typed.trim();
  }
}

export const VALUE_HINT = 'Numbers, true, false and JSON are read as such. Write "5" in quotes to keep it as text.';

export function readScopes(typed: string): string[] {
  return [...new Set(typed.split(/[\s,]+/).filter(Boolean))];
}

export function readLines(typed: string): string[] {
  return typed
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}
