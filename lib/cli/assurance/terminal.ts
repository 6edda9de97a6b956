import { createReadStream } from "node:fs";
import type { z } from "zod";
import { LIMITS } from "@/lib/contract/limits";
import { checkDocument, readUpload } from "@/lib/importers/reading/checked-document";

/** A pipeline can tell a verdict of no from no verdict. */
export const EXIT = { passed: 0, failed: 1, noVerdict: 2 };

const CAUSES = new Map([
  ["ENOENT", "there is no such file"],
  ["EISDIR", "it is a folder, and one file is needed"],
  ["EACCES", "you may not read it"],
]);

/** A document's text must not be able to steer the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, "\ufffd");

/** Reads a file, a pipe or (for "-") standard input, and stops as soon as it is past the limit. */
export async function readArgument<Value>(path: string, schema: z.ZodType<Value>): Promise<Value> {
  const name = path === "-" ? "standard input" : path;
  const chunks: Buffer<ArrayBuffer>[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      chunks.push(chunk);
      if ((size += chunk.length) > LIMITS.bodyBytes) break;
    }
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new Error(printable(`${name}: ${CAUSES.get(code) ?? `it cannot be read (${code})`}.`));
  }
  const checked = checkDocument(await readUpload(new Blob(chunks), name), schema, name);
  if (!checked.ok) throw new Error(printable(checked.message));
  return checked.value;
}
