import type { RequestListener } from "node:http";
import { noticeSettings } from "@/lib/notice-settings";
import { seedDemoIfNew } from "../../prisma/demo/seed";
import { ensureAdminToken } from "../auth/admin-token";
import { checkAccessSettings } from "../auth/settings";
import { config, type Config } from "../config";
import { isRefusal } from "../contract/refusal";
import { startNotices } from "../integrations/notices/delivery";
import { publishLocalAddress, withdrawLocalAddress } from "../local-address";
import { log } from "../log";
import { startPolling } from "../polling";
import { alertOnEndedLeases } from "../service/fleets/leases";
import { startSpanWatch } from "../service/imports/spans";
import { closeDatabase, database, sqliteFile } from "../store/database";
import { VERSION } from "../version";
import { dashboard } from "./dashboard";
import { listen } from "./http-server";
import { logTheConsole } from "./observe";
import { dispatch } from "./requests";
import { upgradeReadTables } from "../service/audit/upgrade";

/** Under the 30 seconds after which process managers usually kill. */
const GRACE_MS = 25_000;

/** Serves until a signal asks it to stop. */
export async function serve({ dev }: { dev: boolean }): Promise<never> {
  const settings = config();
  log.level = settings.logLevel;
  checkAccessSettings();
  noticeSettings();
  const token = ensureAdminToken();

  // The port is taken first, so that a clash is reported before the store is touched. Early requests wait.
  let open: (handle: RequestListener) => void = () => {};
  const opened = new Promise<RequestListener>((resolve) => (open = resolve));
  const http = await listen(settings.host, settings.port, (request, response) => {
    void opened.then((handle) => handle(request, response));
  });
  const url = addressOf(settings.host, http.port);

  async function start(): Promise<{ stopping: Promise<string> }> {
    await openStore(settings);
    await upgradeReadTables();
    // From here a signal waits for the start, which would otherwise leave half a demo.
    const stopping = stopSignal();
    if (settings.demo) await seedDemo();
    open(dispatch(await dashboard({ dev, hostname: settings.host, port: http.port, httpServer: http.server })));
    publishLocalAddress(url);
    return { stopping };
  }
  const { stopping } = await start().catch(async (error: unknown) => {
    await http.drain(0);
    throw error;
  });

  if (!dev) logTheConsole();
  const stopNotices = startNotices(url);
  const stopLeaseWatch = startPolling(alertOnEndedLeases, "Cannot look for acts that have outlived their lease");
  const stopSpanWatch = startSpanWatch();

  const link = signInLink(process.env.STEMMA_PUBLIC_URL || url, token);
  console.log(`Stemma ${VERSION} is running at ${url}\nStore:   ${describeStore(settings)}\nSign in: ${link}`);

  log.info({ signal: await stopping }, "Finishing the requests under way");
  withdrawLocalAddress(url);

  await Promise.all([http.drain(GRACE_MS).then(stopSpanWatch), stopNotices(), stopLeaseWatch()]);
  await closeDatabase();
  process.exit(0);
}

async function seedDemo(): Promise<void> {
  await seedDemoIfNew().catch((error: unknown) => {
    // Another server began it first.
    if (!isRefusal(error) || error.code !== "duplicate-id") throw error;
  });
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
