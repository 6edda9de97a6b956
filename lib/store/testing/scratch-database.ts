import { afterAll, afterEach, beforeAll, beforeEach } from "vitest";
import { closeDatabase } from "../database";
import { createScratchStore, type ScratchStore } from "./scratch-store";

/**
 * Points `database()` and the data folder at an empty store for this file or `describe`, or for each test.
 * A file that calls this also runs on PostgreSQL when TEST_DATABASE_URL is set; see vitest.config.mjs.
 */
export function useScratchDatabase({ perTest = false } = {}) {
  let store: ScratchStore;
  let before: Record<string, string>;

  (perTest ? beforeEach : beforeAll)(async () => {
    await closeDatabase();
    store = await createScratchStore(process.env.SCRATCH_POSTGRES_URL);
    before = Object.fromEntries(Object.keys(store.env).map((name) => [name, process.env[name] ?? ""]));
    Object.assign(process.env, store.env);
  });

  (perTest ? afterEach : afterAll)(async () => {
    await closeDatabase();
    Object.assign(process.env, before);
    await store.remove();
  });
}
