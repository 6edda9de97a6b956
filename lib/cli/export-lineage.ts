import { createWriteStream } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { extname } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { ownerOfLog } from "../client/log-owner";
import { EXPORT_FORMATS, FORMAT_NAMES, type ExportFormat } from "../exporters/formats";
import type { Direction } from "../layout/geometry";
import { serverTransport } from "./server-transport";

type View = { node?: string; asOf?: string; direction?: Direction };

export type ExportOptions = View & { all?: boolean; format?: ExportFormat; output?: string };

export async function exportLineage(
  lineage: string | undefined,
  { all, output, format: named, ...view }: ExportOptions,
): Promise<void> {
  if (Boolean(all) === (lineage !== undefined)) throw new Error("Give either a lineage's id or --all.");
  if (all && named && named !== "ndjson")
    throw new Error(`--all writes the logs, as ndjson. For ${named}, give one lineage's id.`);
  const extension = extname(output ?? "")
    .slice(1)
    .toLowerCase();
  const format = named ?? FORMAT_NAMES.find((name) => EXPORT_FORMATS[name].extension === extension) ?? "ndjson";
  if (format === "png" && !output && process.stdout.isTTY)
    throw new Error("A PNG cannot be shown here. Give a file with --output.");

  const response = await (lineage === undefined
    ? serverTransport().open("GET /log")
    : openExport(lineage, format, view));
  const body = Readable.fromWeb(response.body as ReadableStream);
  if (output) return save(body, output);
  await pipeline(body, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    // A reader such as `head` has all that it wants.
    if (error.code !== "EPIPE") throw error;
  });
}

function openExport(logId: string, format: ExportFormat, view: View): Promise<Response> {
  const { root, params } = ownerOfLog(logId);
  if (root === "lineages") {
    const asOf = view.asOf === undefined ? undefined : Number(view.asOf);
    return serverTransport().open("GET /lineages/{id}/export", { params, query: { format, ...view, asOf } });
  }
  if (format !== "ndjson" || Object.keys(view).length > 0)
    throw new Error("A fleet's own log is exported whole, as ndjson. For a drawing, give one lineage's id.");
  return serverTransport().open("GET /fleets/{id}/export", { params });
}

/** A log that was cut short would look whole, so a file gets its name only once all of it has come. */
async function save(body: Readable, file: string): Promise<void> {
  const existing = await stat(file).catch(() => null);
  const partial = existing && !existing.isFile() ? null : `${file}.${process.pid}.partial`;
  try {
    await pipeline(body, createWriteStream(partial ?? file));
    if (partial) await rename(partial, file);
    console.error(`Wrote ${file}.`);
  } catch (error) {
    if (partial) await rm(partial, { force: true });
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(`Could not write ${file} (${code ?? message}). Check its folder, and export again.`, {
      cause: error,
    });
  }
}
