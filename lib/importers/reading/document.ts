import { JSONParser, TokenParserError } from "@streamparser/json";
import { decodeText } from "./decode";
import { countLines } from "./lines";
import { tryParse } from "./try-parse";

export type DocumentReading = { ok: true; value: unknown } | { ok: false; line: number | null; message: string };

/**
 * Reads one JSON document however it was saved: with a byte order mark, as UTF-16, with CRLF, padded with NULs, or
 * written twice. A failure's message names the file, the line and the cause.
 */
export function parseDocument(input: Uint8Array | string, name: string): DocumentReading {
  const text = (typeof input === "string" ? input : decodeText(input)).replace(/^\ufeff/, "");
  const value = tryParse(text);
  if (value !== undefined) return { ok: true, value };

  const fail = (index: number | null, cause: string): DocumentReading => {
    const line = index === null ? null : countLines(text, 0, index) + 1;
    return { ok: false, line, message: `${name}${line === null ? "" : `, line ${line}`}: ${cause}` };
  };
  const content = /[^\s\0]/g;
  let first: { value: unknown } | undefined;
  while (content.test(text)) {
    const start = content.lastIndex - 1;
    if (text[start] !== "{" && text[start] !== "[") {
      return fail(start, first ? "there is more text after the document." : "this is not a JSON document.");
    }
    const { outcome, end } = readValue(text, start);
    if (outcome === "cut-off") return fail(text.trimEnd().length, "the document is cut off before its end.");
    if (outcome === "invalid")
      return fail(end, `this is not valid JSON, at ${JSON.stringify(text.slice(end, end + 20))}.`);
    const next = tryParse(text.slice(start, end));
    if (first && JSON.stringify(first.value) !== JSON.stringify(next)) {
      return fail(start, "a second, different document starts here. Keep only one.");
    }
    first = { value: next };
    content.lastIndex = end;
  }
  return first ? { ok: true, value: first.value } : fail(null, "it is empty.");
}

/** As `parseDocument`, for a file that may be gzipped, and that may hold at most `maxBytes` once it is unpacked. */
export async function readDocument(file: Blob, name: string, maxBytes: number): Promise<DocumentReading> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const gzipped = first === 0x1f && second === 0x8b;
  const reader = (gzipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream()).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      chunks.push(next.value);
      if ((size += next.value.length) <= maxBytes) continue;
      await reader.cancel();
      return { ok: false, line: null, message: `${name}: it is larger than ${Math.round(maxBytes / 1024)} KiB.` };
    }
  } catch {
    return { ok: false, line: null, message: `${name}: it is damaged or cut off, and cannot be read.` };
  }
  return parseDocument(new Uint8Array(await new Blob(chunks).arrayBuffer()), name);
}

/** Where the value at `start` ends, or stops being JSON. `JSON.parse` gives no position in some engines. */
function readValue(text: string, start: number): { outcome: "whole" | "invalid" | "cut-off"; end: number } {
  const bytes = new TextEncoder().encode(text.slice(start).trimEnd());
  const indexOf = (offset: number): number => start + decodeText(bytes.subarray(0, offset)).length;
  const parser = new JSONParser({ paths: [], stringBufferSize: 1024 });
  let token = 0;
  let read = 0;
  parser.onToken = ({ offset }) => (token = offset);
  try {
    for (; read < bytes.length && !parser.isEnded; read++) parser.write(bytes.subarray(read, read + 1));
  } catch (error) {
    return { outcome: "invalid", end: indexOf(error instanceof TokenParserError ? token : read) };
  }
  return { outcome: parser.isEnded ? "whole" : "cut-off", end: indexOf(read) };
}
