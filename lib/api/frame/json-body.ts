import { LIMITS } from "@/lib/contract/limits";
import { fieldName } from "@/lib/contract/parse";
import { Refusal } from "@/lib/contract/refusal";
import type { Chunks } from "./bounded-body";
import { decodeText } from "@/lib/importers/reading/decode";

/** The request's JSON, or undefined if it has no body. Only what can be hashed and stored unchanged gets through. */
export async function readJson(body: Chunks): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body) chunks.push(chunk);
  const text = decode(Buffer.concat(chunks));
  if (text.trim() === "") return undefined;

  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const cause = (error as Error).message.toWellFormed();
    throw new Refusal("invalid-request", `The body is not valid JSON (${cause}). Send one JSON object.`);
  }
  checkValue(value, flawIn);
  return value;
}

/** Windows shells write files as UTF-16 with a byte order mark. */
function decode(bytes: Buffer): string {
  try {
    return decodeText(bytes, { fatal: true });
  } catch {
    throw new Refusal("invalid-request", "The body is not valid UTF-8 or UTF-16. Send uncompressed UTF-8.");
  }
}

/** Why a text cannot be stored, if it cannot. */
export function flawIn(text: string): string | null {
  if (text.includes("\0")) return "contains a NUL character. Remove it.";
  if (!text.isWellFormed()) return "contains half of a surrogate pair. Remove it, or send the whole character.";
  return null;
}

/** Refuses the first flawed key or text, by its field's name. */
export function checkValue(value: unknown, flawOf: typeof flawIn, path: PropertyKey[] = []): void {
  if (typeof value === "string") {
    const flaw = flawOf(value);
    if (flaw) refuse(path, flaw);
  } else if (typeof value === "number") {
    if (!Number.isFinite(value)) refuse(path, "is too large for a number. Send it as text.");
  } else if (typeof value === "object" && value !== null) {
    if (path.length >= LIMITS.bodyDepth) {
      refuse(path.slice(0, 3), `is nested more than ${LIMITS.bodyDepth} deep. Flatten it.`);
    }
    for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      path.push(key);
      const flaw = typeof key === "string" && flawOf(key);
      if (flaw) refuse(path, `is a key that ${flaw}`);
      checkValue(member, flawOf, path);
      path.pop();
    }
  }
}

function refuse(path: PropertyKey[], message: string): never {
  const field = fieldName(path);
  throw new Refusal("invalid-request", `${field ? `'${field}'` : "The body"} ${message}`, {
    errors: [{ field, message }],
  });
}
