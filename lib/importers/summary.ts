import { counted } from "@/lib/contract/words";
import type { Warning } from "./format";
import type { Report } from "./run-import";

const list = new Intl.ListFormat("en-GB");

const NOUNS: Record<string, string> = { commitments: "promise", effects: "act" };

/** "3 incarnations and 1 act", or null if nothing was added. */
export function addedInWords({ added }: Report): string | null {
  const parts = Object.entries(added).filter(([, count]) => count > 0);
  return parts.length
    ? list.format(parts.map(([kind, count]) => counted(count, NOUNS[kind] ?? kind.slice(0, -1))))
    : null;
}

/** What was left out, with how many of each. */
export function skippedOf({ skipped, files }: Report): Report["skipped"] {
  return files.unchanged
    ? [{ what: "files unchanged since their last import", count: files.unchanged }, ...skipped]
    : skipped;
}

export function placeOf({ file, line }: Warning): string {
  return line === null ? file : `${file}:${line}`;
}
