import { format, stripVTControlCharacters } from "node:util";
import type { RequestRecord } from "../api/frame/api";
import { countRequest } from "../api/frame/metrics";
import { log } from "../log";

/** Counts an API request, and logs it at a level that keeps a healthy server's log quiet. */
export function observeRequest(record: RequestRecord): void {
  countRequest(record);
  const { seconds, ...request } = record;
  log[request.status >= 400 ? "info" : "debug"]({ ...request, ms: Math.round(seconds * 1000) }, "Answered a request");
}

/** Next and other libraries report through the console. This makes their lines JSON too, and redacts them. */
export function logTheConsole(): void {
  for (const level of ["warn", "error"] as const) {
    console[level] = (...parts: unknown[]) => log[level](stripVTControlCharacters(format(...parts)).trim());
  }
}
