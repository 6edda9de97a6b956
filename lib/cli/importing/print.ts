import { counted } from "@/lib/contract/words";
import type { Warning } from "@/lib/importers/format";
import type { Progress, Report } from "@/lib/importers/run-import";
import { addedInWords, placeOf, skippedOf } from "@/lib/importers/summary";

const WARNINGS_SHOWN = 20;
const LINKS_SHOWN = 5;

export function printReport(report: Report, url: string): void {
  const { lineages, alerts, inferred } = report;
  const added = addedInWords(report);
  printWarnings(report.warnings);
  if (lineages.length === 0)
    console.log(report.warnings.length > 0 ? "Nothing was imported." : "Found no history to import.");
  else console.log(`${added ? `Added ${added} to` : "Nothing new in"} ${counted(lineages.length, "lineage")}.`);
  if (inferred) console.log(`Inferred ${counted(inferred, "link")} that the files do not state.`);
  if (alerts) console.log(`Opened ${counted(alerts, "alert")}: ${url}/reviews`);
  for (const { what, count } of skippedOf(report)) console.log(`Skipped ${what}: ${count.toLocaleString("en-GB")}`);
  if (lineages.length > LINKS_SHOWN) console.log(`${url}/`);
  else for (const id of lineages) console.log(`${url}/lineages/${encodeURIComponent(id)}`);
}

export function printWarnings(warnings: Warning[]): void {
  for (const warning of warnings.slice(0, WARNINGS_SHOWN)) {
    // A file's name must not be able to steer the terminal.
    console.error(`${placeOf(warning)}: ${warning.message}`.replace(/\p{Cc}/gu, "\ufffd"));
  }
  const more = warnings.length - WARNINGS_SHOWN;
  if (more > 0) console.error(`And ${counted(more, "more warning")}; --json lists them all.`);
}

/** One line on a terminal, rewritten as the import goes on. */
export function progressLine(): { show(progress: Progress): void; clear(): void } {
  let shown = "";
  const write = (text: string): void => {
    if (process.stderr.isTTY && text !== shown) process.stderr.write(`\r\u001b[K${text}`);
    shown = text;
  };
  return {
    show: ({ stage, done, total }) =>
      write(`${stage === "reading" ? "Reading" : "Recording"} ${Math.floor((100 * done) / (total || 1))}%`),
    clear: () => write(""),
  };
}
