import type { Json } from "../schema/primitives";
import type { EventType } from "./catalogue";

type Data = { [field: string]: Json };

/** What each format changed, from format 1 on. The log stays as it was written; only what is read from it is upgraded. */
const UPGRADES: { [T in EventType]?: (data: Data) => Data }[] = [
  { "effect.begun": (data) => ({ ...data, amount: null, for: null, summary: null }) },
];

/** The data of an event of format `v`, in the present format. */
export function upgraded(type: EventType, v: number, data: Json): Json {
  if (data === null || typeof data !== "object" || Array.isArray(data)) return data;
  return UPGRADES.slice(v - 1).reduce((earlier, format) => format[type]?.(earlier) ?? earlier, data);
}
