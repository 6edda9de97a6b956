import { isStemmaError } from "@/lib/client/errors";
import type { Transport } from "@/lib/client/transport";
import { importPaths } from "@/lib/importers/node/import-paths";
import { watchPaths } from "@/lib/importers/node/watch";
import type { Report } from "@/lib/importers/run-import";
import { addedInWords } from "@/lib/importers/summary";
import { serverTransport } from "../server-transport";
import { offerUsualFolders } from "./offer";
import { printReport, printWarnings, progressLine } from "./print";

export type ImportFlags = { watch?: boolean; all?: boolean; yes?: boolean; json?: boolean };

export async function importCommand(given: string[], flags: ImportFlags): Promise<void> {
  const server = serverTransport();
  const paths = given.length > 0 ? given : await offerUsualFolders(server.url, Boolean(flags.yes ?? flags.watch));
  if (paths.length === 0) return;
  if (flags.watch) return follow(paths, server, flags);

  const report = await importShowingProgress(paths, server, flags.all);
  if (flags.json) console.log(JSON.stringify(report, null, 2));
  else printReport(report, server.url);
  if (report.files.refused > 0 || (report.lineages.length === 0 && report.warnings.length > 0)) process.exitCode = 1;
}

async function importShowingProgress(paths: string[], server: Transport, all: boolean | undefined): Promise<Report> {
  const progress = progressLine();
  try {
    return await importPaths(paths, server, { all, onProgress: progress.show });
  } finally {
    progress.clear();
  }
}

async function follow(paths: string[], server: Transport, flags: ImportFlags): Promise<void> {
  const printed = new Set<string>();
  let started = false;
  let failure: string | undefined;

  function print(report: Report): void {
    const warnings = report.warnings.filter((warning) => printed.size < printed.add(JSON.stringify(warning)).size);
    const added = addedInWords(report);
    if (flags.json) {
      if (!started || added || warnings.length > 0) console.log(JSON.stringify({ ...report, warnings }));
    } else if (!started) {
      printReport(report, server.url);
      console.log("Watching for changes. Press Ctrl+C to stop.");
    } else {
      printWarnings(warnings);
      if (added) console.log(`${new Date().toLocaleTimeString("en-GB")}  Added ${added}.`);
    }
  }

  async function importChanges(): Promise<boolean> {
    try {
      print(await (started ? importPaths(paths, server) : importShowingProgress(paths, server, flags.all)));
      started = true;
      failure = undefined;
      return true;
    } catch (error) {
      // Once it runs, only a refusal that waiting cannot cure ends it.
      const lasting = isStemmaError(error) && (error.status === 401 || error.status === 403);
      if (!started || lasting) throw error;
      const { message } = error as Error;
      if (message !== failure) console.error(`${message} Trying again.`);
      failure = message;
      return false;
    }
  }

  // An import can be cut short at any point and run again, so Ctrl+C needs no handling.
  await watchPaths(paths, importChanges);
}
