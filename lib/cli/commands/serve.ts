import { Option, type Command } from "commander";

const VARIABLES = `
Environment:
  PORT, STEMMA_HOST    where to listen (3000, 127.0.0.1)
  STEMMA_DATA_DIR      the embedded database and the keys (~/.stemma)
  DATABASE_URL         a postgres:// URL, to use PostgreSQL
  STEMMA_ADMIN_TOKEN   the admin token (made on first start)
  STEMMA_PUBLIC_URL    the address that people use, behind a proxy
  STEMMA_DEMO          0 leaves the demo lineages out of a new store
  STEMMA_LOG_LEVEL     debug, info, warn, error or silent (info)`;

export function addServeCommands(program: Command): void {
  program
    .command("serve")
    .description("migrate the store, then serve the dashboard and the API")
    .addOption(new Option("--dev", "compile pages from a clone's sources as they change").hideHelp())
    .addHelpText("after", VARIABLES)
    .showHelpAfterError("Its settings, such as PORT, are environment variables. Add --help to see them.")
    .action(async ({ dev = false }: { dev?: boolean }) => {
      // React and Next choose their builds as they load.
      Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
      const { serve } = await import("../../server/serve");
      await serve({ dev });
    });
}
