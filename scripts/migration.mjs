// `npm run migration <name>` writes, for each dialect, the SQL that brings its migrations up to the schema.
import { mkdirSync, writeFileSync } from "node:fs";
import { DIALECTS, generate, migrationsFor, schemaFor } from "./lib/generate.mjs";
import { install } from "./lib/install.mjs";
import { inProject, say, script } from "./lib/project.mjs";

await script(async () => {
  const name = process.argv[2];
  if (!/^[a-z][a-z0-9-]*$/.test(name ?? "")) throw new Error("Name the migration: npm run migration add-webhooks");
  const time = new Date().toISOString().replaceAll(/\D/g, "").slice(0, 14);
  await install(["checks"]);
  const { missingSql } = await import("./lib/schema-diff.mjs");

  for (const dialect of DIALECTS) {
    const sql = await missingSql(dialect, migrationsFor(dialect), schemaFor(dialect));
    if (!sql) {
      say(`The ${dialect} migrations already match the schema.`);
      continue;
    }
    const folder = `prisma/migrations/${dialect}/${time}_${name}`;
    mkdirSync(inProject(folder), { recursive: true });
    writeFileSync(inProject(folder, "migration.sql"), sql);
    say(`Wrote ${folder}/migration.sql`);
  }
  await generate();
});
