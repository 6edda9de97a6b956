import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { inProject, runTool } from "./project.mjs";

const TYPES = inProject("dist/types");

/** Writes the SDK's declarations, in a form that any of TypeScript's module resolutions can follow. */
export function buildClientTypes() {
  rmSync(TYPES, { recursive: true, force: true });
  runTool("typescript", "tsc", ["--project", "scripts/lib/tsconfig.client.json"]);
  for (const name of readdirSync(TYPES, { recursive: true }).filter((name) => name.endsWith(".d.ts"))) {
    const file = join(TYPES, name);
    const declarations = readFileSync(file, "utf8").replace(
      /(?<=from "|import\(")(@\/lib|\.\.?)\/[^"]*/g,
      (specifier) => fullPath(file, specifier),
    );
    writeFileSync(file, declarations);
  }
}

function fullPath(from, specifier) {
  const path = specifier.startsWith("@/") ? specifier.replace("@/lib", () => TYPES) : join(dirname(from), specifier);
  const target = existsSync(`${path}.d.ts`) ? path : join(path, "index");
  return `./${relative(dirname(from), target).replaceAll("\\", "/")}.js`;
}
