import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { DEPENDENCIES, inProject } from "./project.mjs";

const LINKS = inProject(".next/node_modules");

/**
 * Turbopack imports an unbundled library as "<name>-<hash>", through a symbolic link that `npm pack` leaves out.
 * This gives the imports their real names back.
 */
export function unhashExternals() {
  const libraries = readdirSync(LINKS)
    .flatMap((name) =>
      name.startsWith("@") ? readdirSync(`${LINKS}/${name}`).map((inner) => `${name}/${inner}`) : name,
    )
    .map((hashed) => ({ hashed, real: hashed.replace(/-[0-9a-f]{16}$/, "") }));

  const unlisted = libraries.find(({ real }) => !DEPENDENCIES.includes(real));
  if (unlisted) throw new Error(`The server imports ${unlisted.real}, so list it in package.json's "dependencies".`);

  for (const name of readdirSync(inProject(".next/server"), { recursive: true })) {
    if (!name.endsWith(".js")) continue;
    const file = inProject(".next/server", name);
    const before = readFileSync(file, "utf8");
    const after = libraries.reduce((code, { hashed, real }) => code.replaceAll(`"${hashed}`, `"${real}`), before);
    if (after !== before) writeFileSync(file, after);
  }
  rmSync(LINKS, { recursive: true });
}
