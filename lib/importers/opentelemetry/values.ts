// OTLP's ways of writing ids, times and attributes. Like `fields.ts`, these never throw.
import { fieldsOf, listOf, textOf } from "../fields";
import { tryParse } from "../reading/try-parse";

const MAX_DEPTH = 16;

/** Lower-case hex. OTLP asks for hex, and protobuf's own JSON gives base64. All zeros stand for no id. */
export function idOf(value: unknown, bytes: number): string | undefined {
  if (typeof value !== "string") return undefined;
  const isBase64 = value.length === Math.ceil(bytes / 3) * 4 && /^[A-Za-z0-9+/]+={1,2}$/.test(value);
  const hex = isBase64
    ? Array.from(atob(value), (byte) => byte.charCodeAt(0).toString(16).padStart(2, "0")).join("")
    : value.toLowerCase();
  return hex.length === 2 * bytes && /^0*[1-9a-f][0-9a-f]*$/.test(hex) ? hex : undefined;
}

/** Milliseconds since 1970, to the microsecond, or 0 if it is not a time. */
export function millisecondsOf(nanoseconds: unknown): number {
  const digits = typeof nanoseconds === "number" ? String(nanoseconds) : nanoseconds;
  return typeof digits === "string" && /^\d{4,20}$/.test(digits) ? Number(digits.slice(0, -3)) / 1000 : 0;
}

export class Attributes {
  private readonly values = new Map<string, unknown>();

  constructor(list: unknown) {
    for (const entry of listOf(list)) {
      const { key, value } = fieldsOf(entry);
      if (typeof key === "string") this.values.set(key, value);
    }
  }

  hasAnyUnder(prefix: string): boolean {
    for (const key of this.values.keys()) if (key.startsWith(prefix)) return true;
    return false;
  }

  text(key: string): string | undefined {
    const value = plain(this.values.get(key));
    return value === undefined || typeof value === "string" ? textOf(value) : JSON.stringify(value);
  }

  /** A structure, which an SDK that has no nested attributes writes as JSON text. */
  structure(key: string): unknown {
    const value = plain(this.values.get(key));
    return typeof value === "string" ? (tryParse(value) ?? value) : value;
  }
}

function plain(anyValue: unknown, depth = 0): unknown {
  if (anyValue === undefined) return undefined;
  if (depth > MAX_DEPTH) return "…";
  const { stringValue, boolValue, intValue, doubleValue, arrayValue, kvlistValue } = fieldsOf(anyValue);
  if (arrayValue) return listOf(fieldsOf(arrayValue).values).map((item) => plain(item, depth + 1));
  if (kvlistValue) {
    const entries = listOf(fieldsOf(kvlistValue).values).map(fieldsOf);
    return Object.fromEntries(entries.map(({ key, value }) => [textOf(key) ?? "", plain(value, depth + 1) ?? null]));
  }
  // An integer may be written as text or as a number.
  if (typeof intValue === "string" && Number.isSafeInteger(Number(intValue))) return Number(intValue);
  const scalar = stringValue ?? boolValue ?? intValue ?? doubleValue;
  return typeof scalar === "object" ? undefined : scalar;
}
