import { subscribe } from "node:diagnostics_channel";
import { format, stripVTControlCharacters } from "node:util";
import type { RequestRecord } from "../http/api";
import { metrics } from "../http/metrics";
import { log } from "../log";

/** Counts every API request, and logs it at a level that keeps a healthy server's log quiet. */
export function observeRequests(): void {
  const { count } = metrics();
  subscribe("stemma.request", (message) => {
    const record = message as RequestRecord;
    count(record);
    const { seconds, ...request } = record;
    log[request.status >= 400 ? "info" : "debug"]({ ...request, ms: Math.round(seconds * 1000) }, "Answered a request");
  });
}

/** Next and other libraries report through the console. This makes their lines JSON too, and redacts them. */
export function logTheConsole(): void {
  for (const level of ["warn", "error"] as const) {
    console[level] = (...parts: unknown[]) => log[level](stripVTControlCharacters(format(...parts)).trim());
  }
}
