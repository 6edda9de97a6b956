import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parseDocument, readDocument } from "./document";

const value = { operation: "fork", parents: [{ name: "café" }] };
const text = JSON.stringify(value, null, 2);

test.each([
  ["a byte order mark", `\ufeff${text}`],
  ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
  ["CRLF and blank lines", `\r\n${text.replaceAll("\n", "\r\n\r\n")}`],
  ["NUL padding", `${text}\0\0`],
  ["a repeat", text + text],
  ["gzip", gzipSync(text)],
])("reads a document with %s", async (_, content) => {
  expect(await readDocument(new Blob([content]), "a.json", 1024)).toEqual({ ok: true, value });
});

test.each([
  ["", "a.json: it is empty."],
  ["\nkey: value", "a.json, line 2: this is not a JSON document."],
  [text.slice(0, 15), "a.json, line 2: the document is cut off before its end."],
  ['{\n"a": 1,\n}', 'a.json, line 3: this is not valid JSON, at "}".'],
  ['{"a": [1\n2]}', 'a.json, line 2: this is not valid JSON, at "2]}".'],
  ['{"é\\n😀": "\\u00e9",\n"b": True}', 'a.json, line 2: this is not valid JSON, at "True}".'],
  ['{"é\\n😀": "\\u00e9"\n"b": 1}', 'a.json, line 2: this is not valid JSON, at "\\"b\\": 1}".'],
  ['{"a": "b\n', "a.json, line 1: the document is cut off before its end."],
  ['{"a":1}\n{"a":2}', "a.json, line 2: a second, different document starts here. Keep only one."],
])("names the line and the cause in %j", (content, message) => {
  expect(parseDocument(content, "a.json")).toMatchObject({ ok: false, message });
});

test("refuses a document by its unpacked size", async () => {
  const reading = await readDocument(new Blob([gzipSync(" ".repeat(5000))]), "a.gz", 1024);
  expect(reading).toMatchObject({ ok: false, message: "a.gz: it is larger than 1 KiB." });
});
