import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { fieldsOf, listOf, textOf } from "./fields";

/** Undefined for a field that is not text, or is blank. */
export function excerptOf(value: unknown, length?: number): string | undefined {
  const text = textOf(value);
  return (text && excerpt(text, length)) || undefined;
}

export function nameFrom(value: unknown): string | undefined {
  return excerptOf(value, EXCERPT.name);
}

/** A message's content is a string, or blocks. */
export function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  return listOf(content)
    .flatMap((block) => textOf(fieldsOf(block).text) ?? [])
    .join("\n");
}
