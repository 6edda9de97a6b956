import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";

/** RFC 8785 JSON. */
export function canonical(value: unknown): string {
  return canonicalize(value) ?? "null";
}

export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || canonical(a) === canonical(b);
}

/** Hex SHA-256 of a value's canonical JSON. */
export function digest(value: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(canonical(value))));
}

/** A 128-bit key for a tuple of texts. It can be indexed whatever their length, and keeps none of their words. */
export function keyOf(...parts: unknown[]): string {
  return digest(parts).slice(0, 32);
}
