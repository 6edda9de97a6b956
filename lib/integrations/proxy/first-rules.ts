import { z } from "zod";
import { defaultAction } from "./act";
import type { Rule } from "./rules";
import { isReadOnly, type Tool, type Tools } from "./tool-list";

const requiredSchema = z.object({ required: z.array(z.string()), properties: z.record(z.string(), z.unknown()) });

/** A rehearsal is not the act that follows it, so such a tool keeps all its arguments as its target. */
const REHEARSES = /^(?:dry[-_]?run|preview|simulate|validate[-_]?only)$/i;

function firstRule(tool: Tool): Rule {
  if (isReadOnly(tool)) return { pass: true };
  const { required = [], properties = {} } = requiredSchema.safeParse(tool.inputSchema).data ?? {};
  if (Object.keys(properties).some((name) => REHEARSES.test(name))) return { action: defaultAction(tool.name) };
  const names = required.filter((name) => Object.hasOwn(properties, name) && /^[^{}]+$/.test(name));
  return { action: defaultAction(tool.name), target: names.map((name) => `${name}={${name}}`).join(" ") || undefined };
}

/** A rules file to start from. Each target names the tool's required arguments, for its reader to cut down. */
export function firstRules(tools: Tools): string {
  const rules = [...tools].map(([name, tool]) => [name, firstRule(tool)]);
  return `${JSON.stringify({ tools: Object.fromEntries(rules) }, null, 2)}\n`;
}
