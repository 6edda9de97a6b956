import type { RequestListener, Server, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import next from "next";
import { Refusal } from "../contract/refusal";
import { problemResponse } from "../http/problem";
import { installed } from "../package-folder";

interface DashboardOptions {
  dev: boolean;
  hostname: string;
  port: number;
  httpServer: Server;
}

/** The Next app, which serves the pages and the API. */
export async function dashboard(options: DashboardOptions): Promise<RequestListener> {
  installed.folder = dirname(createRequire(import.meta.url).resolve("stemma/package.json"));
  const app = next({ ...options, dir: installed.folder });
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request, response) => (hasReadablePath(request.url) ? handle(request, response) : refusePath(response));
}

/** Next answers 500 to a path that it cannot decode, before any route sees it. */
function hasReadablePath(url = ""): boolean {
  try {
    decodeURIComponent(url.replace(/\?.*/, ""));
    return true;
  } catch {
    return false;
  }
}

async function refusePath(response: ServerResponse): Promise<void> {
  const detail = "The path is not percent-encoded UTF-8. Write a literal % as %25.";
  const problem = problemResponse(new Refusal("invalid-request", detail));
  response.writeHead(problem.status, Object.fromEntries(problem.headers)).end(await problem.text());
}
