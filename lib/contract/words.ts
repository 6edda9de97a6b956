const plurals = new Intl.PluralRules("en-GB");

export const nounFor = (count: number, one: string, many = `${one}s`): string =>
  plurals.select(count) === "one" ? one : many;

/** `counted(2, "promise")` is "2 promises". */
export const counted = (count: number, one: string, many?: string): string =>
  `${count.toLocaleString("en-GB")} ${nounFor(count, one, many)}`;

/** "a, b and c", or "a, b, c and 7 more". */
export function listed(items: readonly string[], most = 3): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

export const quoted = (text: string): string => `'${text}'`;

/** Cuts to `length` UTF-16 units without splitting a character. */
export function clipped(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** Long names that are alike mostly differ at their end, so it is the middle that goes. */
export function clippedInTheMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const end = Math.floor(length / 3);
  return clipped(text, length - end) + text.slice(-end).replace(/^[\uDC00-\uDFFF]/, "");
}

function readsAsJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** A JSON value for reading. Text has quotes only where it would pass for something else, as "5" would for 5. */
export function showValue(value: unknown): string {
  const isPlain = typeof value === "string" && value !== "" && value === value.trim() && !readsAsJson(value);
  return isPlain ? value : JSON.stringify(value);
}
