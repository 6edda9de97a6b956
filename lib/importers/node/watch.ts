import { setTimeout as sleep } from "node:timers/promises";
import { FOLDER_FORMATS } from "../folder-formats";
import { findFiles } from "./files";

const SHORTEST_PAUSE_MS = 1000;
/** A repository has no files to compare, so it is read again at this interval. */
const WHOLE_FOLDER_INTERVAL_MS = 15_000;

/**
 * Calls `onChange` at once, and again whenever something under `paths` has changed or it answered false.
 * It compares sizes and times, since file events get lost on network drives and run out on large trees.
 */
export async function watchPaths(paths: string[], onChange: () => Promise<boolean>): Promise<never> {
  let handled: string | undefined;
  for (;;) {
    const started = Date.now();
    const state = (await Promise.all(paths.map(stateOf))).join("\n");
    if (state !== handled && (await onChange())) handled = state;
    // Resting as long as it worked keeps a large history from taking a whole core.
    const pause = Math.min(Math.max(SHORTEST_PAUSE_MS, Date.now() - started), 10 * SHORTEST_PAUSE_MS);
    await sleep(pause);
  }
}

async function stateOf(path: string): Promise<string> {
  for (const format of FOLDER_FORMATS) {
    if (await format.recognises(path)) return String(Math.floor(Date.now() / WHOLE_FOLDER_INTERVAL_MS));
  }
  const files = await findFiles([path], () => undefined);
  return files.map((file) => `${file.path} ${file.revision}`).join("\n");
}
