import type { Json } from "../schema/primitives";
import type { Event } from "./catalogue";
import { PRIVACY, type Privacy } from "./privacy";

export type Erasable = Pick<Event, "seq" | "type" | "data">;

/** Each event has its own marker, so that two erased subjects or values do not count as the same one. */
export const erasedMarker = (seq: number): string => `[erased #${seq}]`;

export const isErased = (text: string): boolean => /^\[erased #\d+\]$/.test(text);

const MARKERS = /(\[erased #\d+\])/;

function declared(fields: Privacy | undefined, name: string): Privacy | undefined {
  return typeof fields === "object" && Object.hasOwn(fields, name) ? fields[name] : undefined;
}

type Replace = (written: Json, privacy: "personal" | "personal-list", field: string) => Json;

/** Replaces what is personal. Text that has no declaration, such as the actor's name, counts as personal. */
function withPersonal(value: Json, privacy: Privacy | undefined, replace: Replace, field = ""): Json {
  if (value === null || privacy === "structural") return value;
  if (privacy === "personal" || privacy === "personal-list") return replace(value, privacy, field);
  if (typeof value === "string") return replace(value, "personal", field);
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => withPersonal(item, privacy, replace, field));
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [name, withPersonal(member, declared(privacy, name), replace, name)]),
  );
}

/** What an erasure keeps of an event's data. The fields named in `spared` stay too. */
export function remainsOf({ seq, type, data }: Erasable, spared: readonly string[] = []): Json {
  return withPersonal(data, declared(PRIVACY, type), (written, privacy, field) => {
    if (spared.includes(field)) return written;
    if (privacy === "personal") return erasedMarker(seq);
    return Array.isArray(written) ? [] : {};
  });
}

/** An event's data with only what `pattern` finds taken out of what people wrote. */
export function withoutMatches({ seq, type, data }: Erasable, pattern: RegExp): Json {
  const scrub = (text: string): string =>
    text
      .split(MARKERS)
      .map((part) => (isErased(part) ? part : part.replace(pattern, erasedMarker(seq))))
      .join("");
  function scrubbed(value: Json): Json {
    if (typeof value === "string") return scrub(value);
    if (typeof value === "number") return scrub(String(value)) === String(value) ? value : erasedMarker(seq);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(scrubbed);
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [scrub(name), scrubbed(member)]));
  }
  return withPersonal(data, declared(PRIVACY, type), scrubbed);
}

function textsIn(value: Json): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  return value && typeof value === "object" ? Object.values(value).flatMap(textsIn) : [];
}

/** The texts and numbers that an erasure would take out of an event, but for those in the fields named in `except`. */
export function writtenIn({ type, data }: Erasable, except: readonly string[] = []): string[] {
  const written: Json[] = [];
  withPersonal(data, declared(PRIVACY, type), (value, _privacy, field) => {
    if (!except.includes(field)) written.push(value);
    return value;
  });
  return written
    .flatMap(textsIn)
    .flatMap((text) => text.split(MARKERS))
    .filter((text) => text && !isErased(text));
}
