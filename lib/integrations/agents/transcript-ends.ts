// A hook reads only the ends of a transcript, so that a long one costs no more than a short one.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { type Fields, fieldsOf } from "@/lib/importers/fields";
import { tryParse } from "@/lib/importers/reading/try-parse";

const WINDOWS = [1 << 16, 1 << 20, 1 << 24];
const NEWLINE = 0x0a;

/** Looks in ever larger pieces at one end of a file. Undefined if it is not there, or the file is not. */
function search<T>(path: string, end: "start" | "end", find: (piece: Buffer) => T | undefined): T | undefined {
  let file: number;
  try {
    file = openSync(path, "r");
  } catch {
    return undefined;
  }
  try {
    const { size } = fstatSync(file);
    for (const window of WINDOWS) {
      const piece = Buffer.allocUnsafe(Math.min(window, size));
      const length = readSync(file, piece, 0, piece.length, end === "start" ? 0 : size - piece.length);
      const found = find(piece.subarray(0, length));
      if (found !== undefined || window >= size) return found;
    }
    return undefined;
  } finally {
    closeSync(file);
  }
}

function recordAround(piece: Buffer, at: number): Fields | undefined {
  const end = piece.indexOf(NEWLINE, at);
  const record = tryParse(piece.toString("utf8", piece.lastIndexOf(NEWLINE, at) + 1, end === -1 ? undefined : end));
  return record === undefined ? undefined : fieldsOf(record);
}

export const firstRecord = (path: string): Fields | undefined =>
  search(path, "start", (piece) => recordAround(piece, 0));

/** The latest record that fits, among those whose line holds `text`. */
export function lastRecord(path: string, text: string, fits: (record: Fields) => boolean): Fields | undefined {
  return search(path, "end", (piece) => {
    const before = (at: number): number => piece.subarray(0, piece.lastIndexOf(NEWLINE, at) + 1).lastIndexOf(text);
    for (let at = piece.lastIndexOf(text); at > 0; at = before(at)) {
      const record = recordAround(piece, at);
      if (record && fits(record)) return record;
    }
    return undefined;
  });
}
