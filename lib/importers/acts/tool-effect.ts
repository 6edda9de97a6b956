import { EXCERPT, excerpt } from "@/lib/contract/recording/excerpt";
import { actionOf } from "@/lib/contract/recording/ids";
import type { Fields } from "../fields";

export type Act = { action: string; target: string };

const READING_VERB = /^(?:get|list|read|search|find|fetch|describe|view|lookup)(?:[_-]|[A-Z]|$)/;
export const WRITING_VERB = /create|update|delete|remove|replace|write|send|publish|modify/i;
/** As a user or a plugin names it. What its tools do is in the log already. */
const OWN_SERVER = /^(?:plugin_stemma_)?stemma$/i;
const FIELDS_SHOWN = 10;

/** A call to a tool that is known only by its name. Null if the name says that it only reads, or that it is Stemma's. */
export function toolEffect(tool: string, input: Fields): Act | null {
  const [, server, name = tool] = /^mcp__(.+?)__(.+)$/.exec(tool.slice(0, 200)) ?? [];
  if (server && OWN_SERVER.test(server)) return null;
  if (READING_VERB.test(name) && !WRITING_VERB.test(name)) return null;
  const action = server ? actionOf("mcp", server, name) : actionOf("tool", name);
  const fields = Object.entries(input)
    .slice(0, FIELDS_SHOWN)
    .map(([field, value]) => `${field}: ${excerpt(inWords(value), EXCERPT.name)}`);
  return { action, target: excerpt(fields.join(", ")) || action };
}

function inWords(value: unknown): string {
  if (typeof value === "string") return value;
  try {
    return JSON.stringify(value);
  } catch {
    // It is nested too deeply to be written out.
    return "…";
  }
}
