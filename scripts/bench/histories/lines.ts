import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Fills a folder with files that each hold one history, with a record on each line. */
export function writeLines(folder: string, megabytes: number, history: () => unknown[]): void {
  mkdirSync(folder, { recursive: true });
  for (let written = 0; written < megabytes * 1e6;) {
    const text = history()
      .map((record) => `${JSON.stringify(record)}\n`)
      .join("");
    writeFileSync(join(folder, `${written}.jsonl`), text);
    written += Buffer.byteLength(text);
  }
}
