import type { RequestListener, Server } from "node:http";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import next from "next";
import { installed } from "../package-folder";

interface DashboardOptions {
  dev: boolean;
  hostname: string;
  port: number;
  httpServer: Server;
}

/** The Next app, which serves the pages. */
export async function dashboard(options: DashboardOptions): Promise<RequestListener> {
  installed.folder = dirname(createRequire(import.meta.url).resolve("stemma/package.json"));
  const app = next({ ...options, dir: installed.folder });
  await app.prepare();
  return app.getRequestHandler();
}
