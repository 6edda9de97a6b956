import { observationSchema } from "@/lib/contract/recording/observations";
import { FORMATS } from "../formats";
import { HistoryReader } from "../history-reader";
import { fromBlob } from "../reading/unpack";
import { weave } from "../weave";

export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

let revision = 0;

/** `files` maps each path to text, bytes or a list of records. Each call makes them look newly written. */
export function inputsOf(files) {
  revision++;
  return Object.entries(files).map(([path, content]) =>
    fromBlob(path, new Blob([Array.isArray(content) ? jsonl(content) : content]), revision),
  );
}

/** What an import of `files` would send, each observation held to the schema. */
export async function observe(files, formats = FORMATS) {
  const reader = new HistoryReader(formats);
  for (const input of inputsOf(files)) await reader.read(input);
  const observations = reader
    .sessions()
    .flatMap(({ format, sessions }) => [...weave(format.name, sessions, reader)])
    .map((observation) => observationSchema.parse(JSON.parse(JSON.stringify(observation))));
  const of = (type) => observations.filter((observation) => observation.type === type);
  return { observations, of, warnings: reader.warnings, skipped: Object.fromEntries(reader.skipped) };
}
