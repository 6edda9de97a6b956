import { createScratchStore, type ScratchStore } from "../../lib/store/testing/scratch-store";
import { test as base } from "../support";

const POSTGRES_URL = process.env.TEST_DATABASE_URL;

export const DATABASES = POSTGRES_URL ? ["SQLite", "PostgreSQL"] : ["SQLite"];

/** A few by default. The figures in docs/deploying.md come from FAULT_ROUNDS=100. */
export const ROUNDS = Number(process.env.FAULT_ROUNDS ?? 2);

export const test = base.extend<{ storeOn(database: string): Promise<ScratchStore> }>({
  storeOn: async ({}, provide) => {
    const stores: ScratchStore[] = [];
    await provide(async (database) => {
      stores.push(await createScratchStore(database === "PostgreSQL" ? POSTGRES_URL : undefined));
      return stores.at(-1);
    });
    for (const store of stores) await store.remove();
  },
});
