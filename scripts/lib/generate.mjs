import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { inProject, runTool, say, whenStale } from "./project.mjs";

export const DIALECTS = ["sqlite", "postgresql"];
const GENERATED = "lib/store/generated";

/** The whole Prisma schema, as one text for one dialect. */
export function schemaFor(dialect) {
  return readdirSync(inProject("prisma/schema"))
    .filter((name) => name.endsWith(".prisma"))
    .sort()
    .map((name) => readFileSync(inProject("prisma/schema", name), "utf8"))
    .join("\n")
    .replace(/(provider\s*=\s*)"sqlite"/, `$1"${dialect}"`)
    .replace(/(output\s*=\s*)".*"/, `$1"./${dialect}"`);
}

export function migrationsFor(dialect) {
  const folder = inProject("prisma/migrations", dialect);
  return readdirSync(folder)
    .sort()
    .map((name) => ({ name, sql: readFileSync(`${folder}/${name}/migration.sql`, "utf8").replaceAll("\r\n", "\n") }));
}

/** Writes both Prisma clients, and the migrations as a module so that every bundle carries them. */
export function generate() {
  const sources = ["prisma/schema", "prisma/migrations", "scripts/lib/generate.mjs"];
  return whenStale({ name: "generate", sources, stamp: `${GENERATED}/.stamp` }, () => {
    say("Generating the database client…");
    mkdirSync(inProject(GENERATED), { recursive: true });
    for (const dialect of DIALECTS) {
      const schema = `${GENERATED}/${dialect}.prisma`;
      writeFileSync(inProject(schema), schemaFor(dialect));
      // `generate` never runs the schema engine, and naming any file as the engine skips its download.
      const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
      runTool("prisma", "prisma", ["generate", "--schema", schema], { env, quiet: true });
    }
    const migrations = Object.fromEntries(DIALECTS.map((dialect) => [dialect, migrationsFor(dialect)]));
    writeFileSync(inProject(GENERATED, "migrations.ts"), `export const MIGRATIONS = ${JSON.stringify(migrations)};\n`);
  });
}
