import { gzipSync } from "node:zlib";
import { BlobReader, BlobWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import fc from "fast-check";
import { packTar } from "modern-tar";
import { describe, expect, test } from "vitest";
import { checkoutStory, Script } from "./claude-code/testing/script";
import { releaseStory } from "./codex/testing/script";
import { FORMATS } from "./formats";
import { HistoryReader } from "./history-reader";
import { bookingStory, SHAPES } from "./langgraph/testing/script";
import { fromBlob } from "./reading/unpack";
import { fuzzing, mutationsOf } from "./testing/mutations";
import { jsonl, observe } from "./testing/read";

const { files, main } = checkoutStory();
const clean = await observe(files);
const each = (change) =>
  Object.fromEntries(Object.entries(files).map(([path, records]) => [path, change(jsonl(records), records)]));
const utf16 = (text) => Buffer.from(text, "utf16le");

async function zipOf(entries, level = 5) {
  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false, level });
  for (const [path, content] of Object.entries(entries)) await zip.add(path, new BlobReader(new Blob([content])));
  return Buffer.from(await (await zip.close()).arrayBuffer());
}

function tarOf(entries) {
  return packTar(
    Object.entries(entries).map(([name, body]) => ({ header: { name, size: Buffer.byteLength(body) }, body })),
  );
}

describe("the same result as clean input", () => {
  test.each([
    ["a byte order mark", () => each((text) => `\ufeff${text}`)],
    ["UTF-16", () => each((text) => utf16(`\ufeff${text}`))],
    ["big-endian UTF-16", () => each((text) => utf16(`\ufeff${text}`).swap16())],
    ["CRLF", () => each((text) => text.replaceAll("\n", "\r\n"))],
    ["blank lines and a line of NULs", () => each((text) => `\n${text.replaceAll("\n", "\n \n\0\0\0\n")}`)],
    ["no final line break", () => each((text) => text.trimEnd())],
    ["glued records", () => each((text) => text.replaceAll("\n", ""))],
    ["repeated records", () => each((text) => text + text)],
    ["records in reverse", () => each((_, records) => records.toReversed())],
    ["a JSON array", () => each((_, records) => JSON.stringify(records))],
    ["an indented JSON array", () => each((_, records) => JSON.stringify(records, null, 2))],
    [
      "indented records",
      () => each((_, records) => records.map((record) => JSON.stringify(record, null, 2)).join("\n")),
    ],
    [
      "renamed files",
      () => Object.fromEntries(Object.values(files).map((records, index) => [`${9 - index}.txt`, records])),
    ],
    ["a second copy of a file", () => ({ ...files, "backup.jsonl": main.records.slice(0, 9) })],
    ["gzipped files", () => each((text) => gzipSync(text))],
    ["a zip", async () => ({ "all.zip": await zipOf({ ...each(String), "__MACOSX/._a": "\x05\x01" }) })],
    ["a gzipped tar", async () => ({ "all.tgz": gzipSync(await tarOf({ ".DS_Store": "\x01", ...each(String) })) })],
    ["a zip in a tar", async () => ({ all: await tarOf({ "inner.zip": await zipOf(each(String)) }) })],
  ])("%s", async (_, untidy) => {
    const { observations, warnings } = await observe(await untidy());
    expect(warnings).toEqual([]);
    expect(observations).toEqual(clean.observations);
  });

  test("formats mixed in one folder", async () => {
    const others = [
      releaseStory(true).files,
      { "thread.json": JSON.stringify(bookingStory().saved(Object.keys(SHAPES)[0])) },
    ];
    const apart = await Promise.all([files, ...others].map((some) => observe(some)));
    const mixed = await observe(Object.assign({}, ...others, files));
    expect(new Set(mixed.of("session").map(({ source }) => source)).size).toBe(3);
    expect([mixed.observations, mixed.warnings]).toEqual([apart.flatMap(({ observations }) => observations), []]);
  });

  test("a raw U+2028 does not end a line, and text that cannot be stored is replaced", async () => {
    const { of, warnings } = await observe({ "a.jsonl": new Script().turn("one\u2028two \0 \ud800").records });
    expect([of("session")[0].name, warnings]).toEqual(["one two \ufffd \ufffd", []]);
  });
});

describe("damage costs only itself, and is named", () => {
  const lines = jsonl(main.records).split("\n");
  const withMain = (text) => observe({ ...files, [main.path]: text });

  test.each([
    ["a bad line", lines.toSpliced(2, 0, "{oops").join("\n"), 3, /not valid JSON/],
    ["a bad first line", ["[INFO] saved", ...lines].join("\n"), 1, /not valid JSON/],
    ["a line that is no record", lines.toSpliced(2, 0, "42").join("\n"), 3, /not a record/],
    ["a cut-off end", lines.join("\n") + lines[3].slice(0, 40), lines.length, /ends in the middle/],
    [
      "a cut-off record glued to the next",
      lines.with(2, lines[2].slice(0, 30) + lines[2]).join("\n"),
      3,
      /Part of the line/,
    ],
    ["a cut-off array", `${JSON.stringify(main.records).slice(0, -1)},{"type":`, 1, /ends in the middle/],
    [
      "a broken record in an array",
      `[\n${lines.slice(0, -1).toSpliced(2, 0, '{"a": {"b').join(",\n")}\n]`,
      4,
      /not valid JSON/,
    ],
  ])("%s", async (_, text, line, cause) => {
    const { observations, warnings } = await withMain(text);
    expect(warnings).toEqual([{ file: main.path, line, message: expect.stringMatching(cause) }]);
    expect(observations).toEqual(clean.observations);
  });

  test("a cycle", async () => {
    const script = new Script().prompt("Go").run("make");
    script.records[0].parentUuid = script.tip;
    const { of, warnings } = await observe({ "a.jsonl": script.records });
    expect(warnings).toEqual([{ file: "a.jsonl", line: 1, message: expect.stringMatching(/own ancestor/) }]);
    expect(of("effect")).toHaveLength(1);
  });

  test("foreign files among the rest", async () => {
    const foreign = {
      "notes.md": "# Notes\n",
      "package.json": '\n{"name":"shop"}',
      "logo.png": Buffer.from([0x89, 1, 2, 3, 4, 5]),
      "unmarked-utf-16.jsonl": utf16(jsonl(main.records)),
      "print.jsonl": [{ type: "system", subtype: "init", session_id: "s", uuid: "u" }],
    };
    const { observations, warnings } = await observe({
      "all.zip": await zipOf({ ...foreign, "print.jsonl": jsonl(foreign["print.jsonl"]) }),
      ...files,
    });
    expect(observations).toEqual(clean.observations);
    expect(warnings.map(({ file, line, message }) => [file, line, message.split(/[,.] /)[0]])).toEqual([
      ["all.zip/notes.md", 1, "It is not JSON"],
      ["all.zip/package.json", 2, "It is JSON"],
      ["all.zip/logo.png", 1, "It is not text"],
      ["all.zip/unmarked-utf-16.jsonl", 1, "It is not JSON"],
      ["all.zip/print.jsonl", 1, "This is the output of claude --print"],
    ]);
  });

  test("a flood of bad lines gives a few warnings, and is not read to its end", async () => {
    const { observations, warnings } = await withMain(jsonl(main.records) + "oops\n".repeat(1_000_000));
    expect([warnings.length, warnings.at(-1).line]).toEqual([22, main.records.length + 10_000]);
    expect(observations).toEqual(clean.observations);
  });

  test.each([
    ["gzip", async () => gzipSync(jsonl(main.records))],
    ["zip", () => zipOf(each(String))],
    ["tar", () => tarOf(each(String))],
  ])("a cut-off %s", async (_, pack) => {
    const { warnings } = await observe({ cut: (await pack()).subarray(0, 700) });
    expect(warnings.at(-1)).toMatchObject({ file: "cut", message: expect.stringMatching(/damaged or cut off/) });
  });
});

describe("the limits", () => {
  test("a file past 2 GiB is refused unread", async () => {
    const reader = new HistoryReader(FORMATS);
    await reader.read({
      ...fromBlob("huge.jsonl", new Blob([]), 0),
      size: 2 ** 31 + 1,
      chunks: () => expect.unreachable(),
    });
    expect(reader.warnings).toEqual([
      { file: "huge.jsonl", line: null, message: expect.stringMatching(/larger than 2 GiB/) },
    ]);
  });

  test("a zip is refused by its unpacked size", async () => {
    const zip = await zipOf({ "a.jsonl": jsonl(main.records) });
    zip.writeUInt32LE(3e9, zip.indexOf("PK\x01\x02") + 24);
    const { observations, warnings } = await observe({ "a.zip": zip });
    expect([observations, warnings]).toMatchObject([
      [],
      [{ file: "a.zip", message: expect.stringMatching(/more than 2 GiB/) }],
    ]);
  });

  test("a gzip is refused once its start shows its unpacked size", async () => {
    const padding = gzipSync(`${" ".repeat(2 ** 24)}\n`);
    const bomb = Buffer.concat([gzipSync(jsonl(main.records)), ...Array(500).fill(padding)]);
    const { observations, warnings } = await observe({ "a.gz": bomb });
    expect([observations, warnings]).toMatchObject([
      [],
      [{ file: "a.gz", message: expect.stringMatching(/more than 2 GiB/) }],
    ]);
  });

  test("archives within archives end somewhere", async () => {
    const nested = [1, 2, 3, 4, 5].reduce((inner) => gzipSync(inner), jsonl(main.records));
    expect((await observe({ nested })).warnings).toMatchObject([{ message: expect.stringMatching(/too deep/) }]);
  });

  test("a line past 64 MiB costs only itself", async () => {
    const { observations, warnings } = await observe({
      ...files,
      [main.path]: `"${"x".repeat(2 ** 26)}"\n${jsonl(main.records)}`,
    });
    expect(warnings).toEqual([{ file: main.path, line: 1, message: expect.stringMatching(/longer than 64 MiB/) }]);
    expect(observations).toEqual(clean.observations);
  });

  test("a long chain needs no deep stack", async () => {
    const script = new Script();
    for (let turn = 0; turn < 15_000; turn++) script.turn("Again");
    expect((await observe({ "a.jsonl": script.run("make").records.toReversed() })).of("effect")).toHaveLength(1);
  });
});

describe("fuzzing", () => {
  test("damaged transcripts give valid observations, and never a fault in the reader", async () => {
    const property = fc.asyncProperty(mutationsOf(files), async (damaged) => {
      const { warnings } = await observe(damaged);
      expect(warnings.filter(({ message }) => message.includes("could not be read to its end"))).toEqual([]);
    });
    await fc.assert(property, fuzzing(300));
  });

  test("a damaged archive is read or refused, and never hangs", async () => {
    const archives = [await zipOf(each(String)), await tarOf(each(String)), gzipSync(await tarOf(each(String)))];
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(fc.constantFrom(...archives), damage, async (archive, changes) => {
      const bytes = Buffer.from(archive);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      const { observations, warnings } = await observe({ archive: bytes });
      expect(observations.length + warnings.length).toBeGreaterThan(0);
    });
    await fc.assert(property, fuzzing(100));
  });
});
