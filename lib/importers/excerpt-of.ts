import { excerpt } from "@/lib/contract/recording/excerpt";
import { textOf } from "./fields";

/** Undefined for a field that is not text, or is blank. */
export function excerptOf(value: unknown, length?: number): string | undefined {
  return excerpt(textOf(value) ?? "", length) || undefined;
}
