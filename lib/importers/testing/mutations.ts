import fc from "fast-check";
import { jsonl } from "./read";

const ODD_VALUES = [
  null,
  true,
  0,
  -1,
  1e308,
  "",
  " ",
  "\0",
  "\ud800",
  "__proto__",
  "x".repeat(5000),
  [],
  [[]],
  {},
  [null],
];

/** Every place in a JSON value, as its container and key. */
function placesIn(value, places = []) {
  if (typeof value !== "object" || value === null) return places;
  for (const key of Object.keys(value)) {
    places.push([value, key]);
    placesIn(value[key], places);
  }
  return places;
}

const pick = (list, n) => list[n % list.length];

const RECORD_CHANGES = [
  (records, a) => records.splice(a % records.length, 1),
  (records, a, b) => records.splice(a % records.length, 0, structuredClone(pick(records, b))),
  (records, a, b) => records.splice(b % records.length, 0, ...records.splice(a % records.length, 1)),
  (records, a, b) => {
    const [container, key] = pick(placesIn(records), a);
    container[key] = structuredClone(pick(ODD_VALUES, b));
  },
  (records, a) => {
    const [container, key] = pick(placesIn(records), a);
    delete container[key];
  },
  // One id put in another's place makes cycles, orphans and clashes.
  (records, a, b) => {
    const ids = placesIn(records).filter(([container, key]) => /id$/i.test(key) && typeof container[key] === "string");
    if (ids.length === 0) return;
    const [[container, key], [other, otherKey]] = [pick(ids, a), pick(ids, b)];
    container[key] = other[otherKey];
  },
];

const BYTE_CHANGES = [
  (bytes, at) => bytes.subarray(0, at),
  (bytes, at, b) => Buffer.concat([bytes.subarray(0, at), Buffer.from([b % 256]), bytes.subarray(at + 1)]),
  (bytes, at, b) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(pick([...'"\\{}[],\n\0'], b)), bytes.subarray(at)]),
  (bytes, at, b) => Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + (b % 200))]),
];

const change = fc.tuple(fc.nat(), fc.nat(), fc.nat(), fc.nat()).map((numbers) => numbers.map((n) => n % 1_000_003));

/** Damaged versions of `files`, which maps each path to its records. `serialise` turns records into a file's text. */
export function mutationsOf(files, serialise = jsonl) {
  const paths = Object.keys(files);
  return fc
    .tuple(fc.array(change, { maxLength: 12 }), fc.array(change, { maxLength: 2 }))
    .map(([ofRecords, ofBytes]) => {
      const records = JSON.parse(JSON.stringify(files));
      for (const [file, kind, a, b] of ofRecords) {
        if (placesIn(records[pick(paths, file)]).length > 0)
          pick(RECORD_CHANGES, kind)(records[pick(paths, file)], a, b);
      }
      const bytes = Object.fromEntries(paths.map((path) => [path, Buffer.from(serialise(records[path]))]));
      for (const [file, kind, a, b] of ofBytes) {
        const path = pick(paths, file);
        bytes[path] = pick(BYTE_CHANGES, kind)(bytes[path], a % (bytes[path].length + 1), b);
      }
      return bytes;
    });
}

/** Seeded and short. FUZZ_RUNS asks for a longer run. */
export const fuzzing = (runs) => ({ seed: 20261225, numRuns: Number(process.env.FUZZ_RUNS ?? runs) });
