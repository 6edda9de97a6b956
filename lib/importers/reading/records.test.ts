import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing } from "../testing/mutations";
import { readRecords } from "./records";

async function recordsIn(text, chunkSize = Infinity) {
  const bytes = Buffer.from(text);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  const found = { records: [], problems: [] };
  await readRecords(chunks(), {
    record: (value, line) => found.records.push({ value, line }),
    problem: (line) => found.problems.push(line),
  });
  return found;
}

// Past the sample that decides the layout, so that the chunks' edges fall inside the records.
const PADDING = { padding: "x".repeat(70_000) };
const LAYOUTS = [
  (records) => records.map((record) => JSON.stringify(record)).join("\n"),
  (records) => records.map((record) => JSON.stringify(record)).join(""),
  (records) => records.map((record) => JSON.stringify(record, null, 1)).join("\r\n"),
  (records) => JSON.stringify(records),
  (records) => JSON.stringify(records, null, "\t"),
];

test("every layout gives back its records, wherever the chunks end", async () => {
  const records = fc.array(fc.record({ text: fc.string({ unit: "grapheme" }), more: fc.jsonValue({ maxDepth: 3 }) }));
  const property = fc.asyncProperty(
    records,
    fc.constantFrom(...LAYOUTS),
    fc.integer({ min: 40, max: 300 }),
    async (given, layout, size) => {
      const all = JSON.parse(JSON.stringify([PADDING, ...given]));
      const found = await recordsIn(layout(all), size);
      expect([found.records.map(({ value }) => value), found.problems]).toEqual([all, []]);
    },
  );
  await fc.assert(property, fuzzing(100));
});

test("a line of anything costs only that line", async () => {
  const noise = fc.string({ unit: fc.constantFrom(...'{}[]",:\\\0 a1') });
  const property = fc.asyncProperty(noise, async (line) => {
    const { records, problems } = await recordsIn(`{"a":1}\n${line}\n{"b":2}`);
    expect([records[0], records.at(-1)]).toEqual([
      { value: { a: 1 }, line: 1 },
      { value: { b: 2 }, line: 3 },
    ]);
    expect(problems.filter((at) => at !== 2)).toEqual([]);
  });
  await fc.assert(property, fuzzing(500));
});

test("a bad record among glued ones costs only itself", async () => {
  const { records, problems } = await recordsIn('{"a":1}{"b":[{"c":1},{"d":"cut{"e":2}{oops}{"f":3}');
  expect([records.map(({ value }) => value), problems]).toEqual([[{ a: 1 }, { e: 2 }, { f: 3 }], [1]]);
});

test("a bad escape in an array on one line costs only its record", async () => {
  const { records, problems } = await recordsIn('[{"a":1},{"b":"\\q } ] {"},{"c":2}]');
  expect([records.map(({ value }) => value), problems]).toEqual([[{ a: 1 }, { c: 2 }], [1]]);
});

test("an array on each line is a record on each line", async () => {
  expect((await recordsIn("[{},1]\n[{},2]\n")).records.map(({ value }) => value)).toEqual([
    [{}, 1],
    [{}, 2],
  ]);
});
