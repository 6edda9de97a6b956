import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, sep } from "node:path";
import { defineConfig } from "vitest/config";
import { generate } from "./scripts/lib/generate.mjs";
import { inProject, ROOT } from "./scripts/lib/project.mjs";

await generate();

const storeTests = ["lib", "prisma"]
  .flatMap((folder) => readdirSync(inProject(folder), { recursive: true }).map((file) => join(folder, file)))
  // They are used as patterns, in which a backslash is an escape.
  .map((file) => file.replaceAll(sep, "/"))
  .filter((file) => file.endsWith(".test.ts") && readFileSync(inProject(file), "utf8").includes("useScratchDatabase("));

const postgresUrl = process.env.TEST_DATABASE_URL;
const sqlite = { name: "sqlite", include: ["{app,components,lib,prisma,scripts}/**/*.test.ts"] };
const postgresql = { name: "postgresql", include: storeTests, env: { SCRATCH_POSTGRES_URL: postgresUrl } };

export default defineConfig({
  resolve: { alias: { "@": ROOT } },
  test: {
    // The default leaves a core idle, which on two cores doubles the run.
    maxWorkers: Math.min(availableParallelism(), 8),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // A test that forgets its scratch store must still not reach a real one.
    env: { STEMMA_DATA_DIR: join(tmpdir(), `stemma-test-${process.pid}`), DATABASE_URL: "" },
    projects: (postgresUrl ? [sqlite, postgresql] : [sqlite]).map((test) => ({ extends: true, test })),
  },
});
