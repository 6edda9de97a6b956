// `node scripts/with-postgres.mjs npm test` runs a command with TEST_DATABASE_URL naming a throwaway server.
import { startPostgres } from "./lib/postgres.mjs";
import { run, script } from "./lib/project.mjs";

await script(async () => {
  const [command, ...args] = process.argv.slice(2);
  if (!command) throw new Error("Name a command: node scripts/with-postgres.mjs npm test");
  // Ctrl+C stops the command; this process stays to remove the server.
  process.on("SIGINT", () => {});
  const postgres = await startPostgres();
  try {
    run(command, args, { env: { TEST_DATABASE_URL: postgres.url } });
  } finally {
    postgres.remove();
  }
});
