import { canonical } from "@/lib/contract/digest";
import { type Fields, isFields } from "./messages";

const PLACEHOLDER = /\{([^{}]+)\}/g;

export const hasStrayBrace = (template: string): boolean => /[{}]/.test(template.replace(PLACEHOLDER, ""));

export const placeholdersIn = (template: string): string[] =>
  (template.match(PLACEHOLDER) ?? []).map((placeholder) => placeholder.slice(1, -1));

/** A dot reaches into an object, unless an argument has that very name. */
export const pathOf = (name: string, within: Fields): string[] =>
  Object.hasOwn(within, name) ? [name] : name.split(".");

export function argumentAt(name: string, input: Fields): unknown {
  const step = (value: unknown, key: string): unknown =>
    isFields(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return pathOf(name, input).reduce(step, input) ?? undefined;
}

export function fill(template: string, input: Fields): string {
  return template.replace(PLACEHOLDER, (_, name: string) => {
    const value = argumentAt(name, input);
    return typeof value === "string" ? value : canonical(value);
  });
}
