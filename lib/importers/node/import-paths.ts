import { stat } from "node:fs/promises";
import type { Transport } from "@/lib/client/transport";
import { FOLDER_FORMATS } from "../folder-formats";
import type { FolderFormat, Notes, Warning } from "../format";
import { findCheckout } from "../git/checkout";
import { type History, type ImportOptions, type Report, runImport } from "../run-import";
import { findFiles } from "./files";

/** Imports files, folders of files, and folders that are a history as a whole. */
export async function importPaths(paths: string[], server: Transport, options: ImportOptions = {}): Promise<Report> {
  const wholes = new Map<string, FolderFormat>();
  for (const path of paths) {
    const stats = await stat(path).catch(({ code }: NodeJS.ErrnoException) => {
      throw new Error(code === "ENOENT" ? `There is no file or folder at ${path}.` : `Cannot open ${path} (${code}).`);
    });
    if (!stats.isDirectory() && !stats.isFile())
      throw new Error(`${path} is not a file or a folder. Save it to a file first.`);
    for (const format of stats.isDirectory() ? FOLDER_FORMATS : [])
      if (await format.recognises(path)) wholes.set(path, format);
  }

  const unopened: Warning[] = [];
  const files = await findFiles(
    paths.filter((path) => !wholes.has(path)),
    (warning) => unopened.push(warning),
  );

  async function others(notes: Notes): Promise<History[]> {
    for (const warning of unopened) notes.warn(warning);
    const histories: History[] = [];
    for (const [path, format] of wholes)
      histories.push({ source: format.name, sessions: await format.read(path, notes) });
    return histories;
  }

  return runImport(files, server, { ...options, others, findCheckout });
}
