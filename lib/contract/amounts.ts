import { groupBy } from "./lists";
import type { Amount } from "./schema/primitives";

// Amounts are decimals written as text, and are added as whole numbers of their smallest possible part.

const PLACES = 18;

export function exact(value: string): bigint {
  const [whole = "", fraction = ""] = value.split(".");
  return BigInt(whole + fraction.padEnd(PLACES, "0"));
}

/** "40", "40.0" and "040.00" are one amount. */
export const plainDecimal = (value: string): string =>
  value.replace(/^0+(?=\d)/, "").replace(/(\.\d*[1-9])0+$|\.0+$/, "$1");

export function decimalOf(parts: bigint): string {
  const digits = String(parts).padStart(PLACES + 1, "0");
  return plainDecimal(`${digits.slice(0, -PLACES)}.${digits.slice(-PLACES)}`);
}

/** One sum for each unit, with as many decimal places as its most exact part has. */
export function sumsOf(amounts: readonly (Amount & { times?: number })[]): Amount[] {
  return [...groupBy(amounts, ({ unit }) => unit)].map(([unit, parts]) => {
    const sum = parts.reduce((total, { value, times = 1 }) => total + exact(value) * BigInt(times), 0n);
    const places = parts.reduce((most, { value }) => Math.max(most, value.split(".")[1]?.length ?? 0), 0);
    const [whole = "", fraction = ""] = decimalOf(sum).split(".");
    return { value: places > 0 ? `${whole}.${fraction.padEnd(places, "0")}` : whole, unit };
  });
}

/** Equal for equal amounts, however they were written. */
export const amountKey = (amount: Amount | null | undefined): [string, string] | null =>
  amount ? [plainDecimal(amount.value), amount.unit] : null;

/** Thousands are parted by a narrow space, which no country reads as a decimal mark. */
export function showAmount({ value, unit }: Amount): string {
  return `${value.replace(/^\d{5,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, "\u202f"))} ${unit}`;
}
