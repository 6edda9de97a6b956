// Runs one area in a process of its own, so that none inherits another's heap or database.
import { writeFileSync } from "node:fs";
import { closeDatabase } from "../../lib/store/database";
import { createScratchStore } from "./harness";

const [area, resultsFile = ""] = process.argv.slice(2);
const store = await createScratchStore();
Object.assign(process.env, store.env);
try {
  const { default: measure } = await import(`./${area}.bench.ts`);
  writeFileSync(resultsFile, JSON.stringify(await measure(store)));
} finally {
  await closeDatabase();
  await store.remove();
}
process.exit();
