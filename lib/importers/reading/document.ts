import { decodeText } from "./decode";
import { countLines, tryParse, ValueScanner } from "./value-scanner";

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
    const end = new ValueScanner().scan(text, start);
    const source = text.slice(start, end === -1 ? undefined : end);
    const next = tryParse(source);
    if (next === undefined) {
      const fault = faultIn(source);
      if (fault >= source.trimEnd().length)
        return fail(text.trimEnd().length, "the document is cut off before its end.");
      return fail(start + fault, `this is not valid JSON, at ${JSON.stringify(source.slice(fault, fault + 20))}.`);
    }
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

const TOKEN =
  /\s*("(?:[^"\\\u0000-\u001f]|\\["\\/bfnrtu])*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|[{}[\],:])/y;

/** Where a text stops being JSON. Engines word their own errors differently, and some give no position. */
function faultIn(source: string): number {
  const closers: string[] = [];
  let expected: "value" | "key" | ":" | "," = "value";
  let previous = "";
  let index = 0;
  for (TOKEN.lastIndex = 0; ; index = TOKEN.lastIndex) {
    const token = TOKEN.exec(source)?.[1];
    if (token === undefined) break;
    if (token === closers.at(-1) && (expected === "," || previous === "{" || previous === "[")) {
      closers.pop();
      expected = ",";
    } else if (expected === "value" && !"}],:".includes(token)) {
      if (token === "{" || token === "[") closers.push(token === "{" ? "}" : "]");
      expected = token === "{" ? "key" : token === "[" ? "value" : ",";
    } else if (expected === "key" && token.startsWith('"')) expected = ":";
    else if (token === expected) expected = token === "," && closers.at(-1) === "}" ? "key" : "value";
    else break;
    previous = token;
  }
  const rest = source.slice(index).trimStart();
  const endsInToken = /^(?:"[^"\n]*|[a-z.-]{1,4})$/.test(rest.trimEnd());
  return endsInToken ? source.length : source.length - rest.length;
}
