import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import type { Format } from "../../lib/importers/format";
import { FORMATS } from "../../lib/importers/formats";
import { openCode } from "../../lib/importers/opencode/format";
import { atMostTimes, type Result, timed, under } from "./harness";
import { importTwice, splitAndParse } from "./import.bench";

const MEGABYTES = Number(process.env.BENCH_IMPORT_MB ?? 200);

export default async function formats(): Promise<Result[]> {
  const results: Result[] = [];
  for (const format of FORMATS) results.push(...(await measure(format)));
  return results;
}

async function measure(format: Format): Promise<Result[]> {
  const { writeHistory } = await import(`./histories/${format.name}.ts`);
  const [against, parse] =
    format === openCode ? ["selecting and JSON.parse", selectAndParse] : ["splitting and JSON.parse", splitAndParse];
  const folder = mkdtempSync(join(tmpdir(), "stemma-histories-"));
  try {
    writeHistory(folder, MEGABYTES);
    const baseline = await timed(() => parse(folder));
    const [{ time, commandMemory }] = await importTwice(folder);
    const what = `importing ${MEGABYTES.toLocaleString("en-GB")} MB of ${format.title}`;
    return [
      atMostTimes(5, { what, value: time, against, baseline }),
      under(500, { what: `${what}: the command's memory`, value: commandMemory, unit: "MB" }),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function selectAndParse(folder: string): void {
  const database = new Sqlite(join(folder, "opencode.db"));
  for (const table of ["message", "part"])
    for (const data of database.prepare<[], string>(`SELECT data FROM ${table}`).pluck().iterate()) JSON.parse(data);
  database.close();
}
