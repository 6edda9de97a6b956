import type { RequestListener } from "node:http";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import next from "next";
import { seedDemoIfNew } from "../../prisma/demo/seed";
import { ensureAdminToken } from "../auth/admin-token";
import { checkAccessSettings } from "../auth/settings";
import { config, type Config } from "../config";
import { publishLocalAddress, withdrawLocalAddress } from "../local-address";
import { log } from "../log";
import { closeDatabase, database, sqliteFile } from "../store/database";
import { VERSION } from "../version";
import { listen } from "./http-server";
import { logTheConsole, observeRequests } from "./observe";

/** Under the 30 seconds after which process managers usually kill. */
const GRACE_MS = 25_000;

/** Serves until a signal asks it to stop. */
export async function serve({ dev }: { dev: boolean }): Promise<never> {
  const settings = config();
  log.level = settings.logLevel;
  checkAccessSettings();
  const token = ensureAdminToken();

  // The port is taken first, so that a clash is reported before the store is touched. Early requests wait.
  let open: (handle: RequestListener) => void = () => {};
  const opened = new Promise<RequestListener>((resolve) => (open = resolve));
  const http = await listen(settings.host, settings.port, (request, response) => {
    void opened.then((handle) => handle(request, response));
  });
  const url = addressOf(settings.host, http.port);

  try {
    await openStore(settings);
    if (settings.demo) await seedDemoIfNew();
    const dir = dirname(createRequire(import.meta.url).resolve("stemma/package.json"));
    const app = next({ dev, dir, hostname: settings.host, port: http.port, httpServer: http.server });
    await app.prepare();
    observeRequests();
    open(app.getRequestHandler());
    publishLocalAddress(url);
  } catch (error) {
    await http.drain(0);
    throw error;
  }

  if (!dev) logTheConsole();
  const stopping = stopSignal();
  const link = signInLink(process.env.STEMMA_PUBLIC_URL || url, token);
  console.log(`Stemma ${VERSION} is running at ${url}\nStore:   ${describeStore(settings)}\nSign in: ${link}`);

  log.info({ signal: await stopping }, "Finishing the requests under way");
  withdrawLocalAddress(url);
  await http.drain(GRACE_MS);
  await closeDatabase();
  process.exit(0);
}

async function openStore(settings: Config): Promise<void> {
  await database().catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Cannot open the store (${describeStore(settings)}): ${error.message || error.code}`);
  });
}

/** A token that the operator supplied is shown only to a terminal, since other output tends to be kept as a log. */
function signInLink(url: string, token: string): string {
  const hidden = process.env.STEMMA_ADMIN_TOKEN && !process.stdout.isTTY;
  const link = new URL("/sign-in", url);
  return `${link}?token=${hidden ? "<STEMMA_ADMIN_TOKEN>" : encodeURIComponent(token)}`;
}

function describeStore({ databaseUrl }: Config): string {
  if (!databaseUrl) return sqliteFile();
  const url = URL.parse(databaseUrl);
  return url ? `PostgreSQL at ${url.host}${url.pathname}` : "PostgreSQL";
}

function addressOf(host: string, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}

/** The listeners stay: under npm one Ctrl+C arrives twice, and the second must not cut the first short. */
function stopSignal(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve(signal));
  });
}
