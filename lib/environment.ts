// Hooks load this file, so it takes only the small build of zod.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type core, safeParse } from "zod/mini";

/** Parses some variables of the environment. An empty one counts as unset, and an error never quotes a value. */
export function readEnvironment<Shape extends core.$ZodType & { shape: object }>(shape: Shape): core.output<Shape> {
  const given = Object.keys(shape.shape).map((name) => [name, process.env[name] || undefined]);
  const parsed = safeParse(shape, Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  throw new Error(parsed.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}.`).join("\n"));
}

export function dataDir(): string {
  return resolve(/* turbopackIgnore: true */ process.env.STEMMA_DATA_DIR || join(homedir(), ".stemma"));
}
