import type { Transport } from "@/lib/client/transport";
import { keyOf } from "@/lib/contract/digest";
import { excerpt } from "@/lib/contract/recording/excerpt";
import { BATCH } from "@/lib/contract/recording/observations";
import { VERSION } from "@/lib/version";
import { batchesOf, bytesOf } from "./batches";
import type { Warning } from "./format";
import type { InputFile } from "./reading/unpack";
import { type Receipt, receiptSchema, RECEIPTS_PER_REQUEST } from "./receipts";

const keyOfFile = (file: InputFile): string => keyOf(file.location.toWellFormed());
/** Raise this when the readers understand more of a file, so that each one is read again. */
const READERS_EDITION = 2;

const revisionOf = (file: InputFile): string => keyOf(VERSION, READERS_EDITION, file.revision);
const folderOf = (path: string): string => path.replace(/[^/\\]*$/, "");

/** What importing a file came to. */
export type Outcome = { file: InputFile; lineages: string[]; warnings: Warning[] };

export type Selection = { toRead: InputFile[]; unchanged: Outcome[] };

/**
 * The files that are new or have changed, and those that explain them: the others of the same lineages, and files
 * beside or above them that belong to none, such as an index of names.
 */
export async function selectChanged(files: InputFile[], server: Transport): Promise<Selection> {
  const keyed = files.map((file) => ({ file, key: keyOfFile(file) }));
  const receipts = new Map<string, Receipt>();
  for (let start = 0; start < keyed.length; start += RECEIPTS_PER_REQUEST) {
    const body = { files: keyed.slice(start, start + RECEIPTS_PER_REQUEST).map(({ key }) => key) };
    const answer = await server.call("POST /imports/receipts/query", { body });
    for (const receipt of answer.receipts) receipts.set(receipt.file, receipt);
  }

  const all = keyed.map(({ file, key }) => ({ file, receipt: receipts.get(key) }));
  const changed = new Set(all.filter(({ file, receipt }) => receipt?.revision !== revisionOf(file)));
  const lineages = new Set([...changed].flatMap(({ receipt }) => receipt?.lineages ?? []));
  for (const entry of all) if (entry.receipt?.lineages.some((id) => lineages.has(id))) changed.add(entry);
  const folders = new Set<string>();
  for (const { file } of changed) {
    let folder = folderOf(file.path);
    for (; folder && !folders.has(folder); folder = folderOf(folder.slice(0, -1))) folders.add(folder);
    folders.add(folder);
  }
  for (const entry of all)
    if (entry.receipt?.lineages.length === 0 && folders.has(folderOf(entry.file.path))) changed.add(entry);

  return {
    toRead: all.filter((entry) => changed.has(entry)).map(({ file }) => file),
    unchanged: all
      .filter((entry) => !changed.has(entry))
      .map(({ file, receipt }) => ({
        file,
        lineages: receipt?.lineages ?? [],
        warnings: (receipt?.warnings ?? []).map(({ entry, ...warning }) => ({ file: file.path + entry, ...warning })),
      })),
  };
}

/** A file whose receipt would be too large gets none, and is read again next time. */
export async function sendReceipts(outcomes: Outcome[], server: Transport): Promise<void> {
  const receipts = outcomes
    .map(({ file, lineages, warnings }): Receipt => ({
      file: keyOfFile(file),
      revision: revisionOf(file),
      lineages,
      warnings: warnings.map(({ file: path, line, message }) => ({
        entry: excerpt(path.slice(file.path.length)),
        line,
        message,
      })),
    }))
    .filter((receipt) => receiptSchema.safeParse(receipt).success && bytesOf(receipt) <= BATCH.bytes);
  for (const batch of batchesOf(receipts)) await server.call("POST /imports/receipts", { body: { receipts: batch } });
}
