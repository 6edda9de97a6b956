import type { Transport } from "@/lib/client/transport";
import type { Added, Observation } from "@/lib/contract/recording/observations";
import { addUp, nothingAdded } from "@/lib/contract/recording/tally";
import { batchesOf } from "./batches";
import { type Outcome, selectChanged, type Selection, sendReceipts } from "./changed-files";
import type { Notes, Session, Warning } from "./format";
import { FORMATS } from "./formats";
import { HistoryReader } from "./history-reader";
import { sendExports } from "./log-export";
import { type FindCheckout, placeInProjects } from "./projects";
import type { InputFile } from "./reading/unpack";
import { compare, weave } from "./weave";

export type Progress = { stage: "reading" | "recording"; done: number; total: number };

export type Report = {
  /** Each one that the files belong to, whether or not anything was added to it. */
  lineages: string[];
  added: Pick<Added, "incarnations" | "commitments" | "effects">;
  /** How many alerts were opened, and how many new links were worked out and are not stated in the files. */
  alerts: number;
  inferred: number;
  /** `refused` counts those past a limit or damaged, and exports of a log that the server would not take. */
  files: { read: number; unchanged: number; refused: number };
  skipped: { what: string; count: number }[];
  warnings: Warning[];
};

export type History = { source: string; sessions: Session[] };

type Recorded = { added: Added; lineagesOfFile: Map<string, Set<string>>; isPartial?: boolean };

export type ImportOptions = {
  /** Reads every file, even those that have not changed since they were imported. */
  all?: boolean;
  /** Histories that are not files, such as a repository's commits. They are recorded last. */
  others?: (notes: Notes) => Promise<History[]>;
  findCheckout?: FindCheckout;
  /** What is left for a later import. If there is any, no file counts as imported. */
  isPremature?: (seen: Observation) => boolean;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
};

/** Reads files here, and sends the server only what they say happened. The command and the page both call this. */
export async function runImport(inputs: InputFile[], server: Transport, options: ImportOptions = {}): Promise<Report> {
  const reader = new HistoryReader(FORMATS);
  const files = inputs.filter(({ path }) => !reader.ignores(path)).sort((a, b) => compare(a.path, b.path));
  // The server is asked even when every file is to be read, so that a refusal comes before the work.
  const selection = await selectChanged(files, server);
  const { toRead, unchanged } = await read(options.all ? { toRead: files, unchanged: [] } : selection, reader, options);
  const histories = reader.sessions().map(({ format, sessions }) => ({ source: format.name, sessions }));
  histories.push(...((await options.others?.(reader)) ?? []));

  await placeInProjects(
    histories.flatMap(({ sessions }) => sessions),
    options.findCheckout,
  );

  // Exports go first: they may hold lineages that the other files add to.
  const recorded: Recorded = { added: nothingAdded(), lineagesOfFile: new Map() };
  const { added, lineagesOfFile } = recorded;
  const withExports = new Set(Array.from(reader.exports, (file) => reader.inputOf.get(file)));
  for (const input of toRead.filter(({ path }) => withExports.has(path))) {
    for (const [file, answer] of await sendExports(input, server, reader)) {
      addUp(added, { ...answer.added, alerts: 0, inferred: 0 });
      lineagesOfFile.set(file, new Set(answer.lineages));
    }
  }
  await record(histories, server, reader, recorded, options);

  const outcomes = new Map(toRead.map((file): [string, Outcome] => [file.path, { file, lineages: [], warnings: [] }]));
  const outcomeOf = (file: string): Outcome | undefined => outcomes.get(reader.inputOf.get(file) ?? file);
  for (const [file, lineages] of lineagesOfFile) for (const id of lineages) outcomeOf(file)?.lineages.push(id);
  for (const warning of reader.warnings) outcomeOf(warning.file)?.warnings.push(warning);
  for (const path of reader.refused) outcomes.delete(path);
  if (!recorded.isPartial) await sendReceipts([...outcomes.values()], server);

  const { alerts, inferred, ...counts } = added;
  const known = unchanged.flatMap(({ lineages }) => lineages);
  return {
    lineages: [...new Set([...lineagesOfFile.values()].flatMap((ids) => [...ids]).concat(known))].sort(),
    added: counts,
    alerts,
    inferred,
    files: { read: toRead.length, unchanged: unchanged.length, refused: reader.refused.size },
    skipped: Array.from(reader.skipped, ([what, count]) => ({ what, count })),
    warnings: reader.warnings.concat(unchanged.flatMap(({ warnings }) => warnings)),
  };
}

/** Reads what was selected, and any unchanged file that it turns out to build on. */
async function read(
  selection: Selection,
  reader: HistoryReader,
  { onProgress, signal }: ImportOptions,
): Promise<Selection> {
  let { unchanged } = selection;
  let toRead: InputFile[] = [];
  let done = 0;
  for (let next = selection.toRead; next.length > 0;) {
    toRead = toRead.concat(next);
    const total = toRead.reduce((sum, { size }) => sum + size, 0);
    for (const file of next) {
      await reader.read(file, (bytes) => {
        signal?.throwIfAborted();
        onProgress?.({ stage: "reading", done: Math.min(total, done + bytes), total });
      });
      signal?.throwIfAborted();
      done += file.size;
    }
    const missing = reader.missing();
    const isNeeded = ({ file }: Outcome): boolean => missing.some((id) => file.path.includes(id));
    next = unchanged.filter(isNeeded).map(({ file }) => file);
    unchanged = unchanged.filter((outcome) => !isNeeded(outcome));
  }
  return { toRead, unchanged };
}

async function record(
  histories: History[],
  server: Transport,
  notes: Notes,
  recorded: Recorded,
  { onProgress, signal, isPremature }: ImportOptions,
): Promise<void> {
  const { added, lineagesOfFile } = recorded;
  const total = histories.flatMap(({ sessions }) => sessions).reduce((sum, { steps }) => sum + steps.length + 1, 0);
  let done = 0;
  for (const { source, sessions } of histories) {
    const filesOf = new Map<string, string[]>();
    for (const { id, files } of sessions) filesOf.set(id, files.concat(filesOf.get(id) ?? []));
    for (const batch of batchesOf(weave(source, sessions, notes))) {
      const observations = isPremature ? batch.filter((seen) => !isPremature(seen)) : batch;
      recorded.isPartial ||= observations.length < batch.length;
      signal?.throwIfAborted();
      onProgress?.({ stage: "recording", done, total });
      const answer = await server.call("POST /imports/observations", { body: { observations } });
      done += observations.length;
      addUp(added, answer.added);
      for (const { session, message } of answer.warnings) {
        notes.warn({ file: filesOf.get(session)?.[0] ?? session, line: null, message });
      }
      for (const { session, lineageId } of answer.sessions) {
        for (const file of filesOf.get(session) ?? [])
          lineagesOfFile.set(file, (lineagesOfFile.get(file) ?? new Set()).add(lineageId));
      }
    }
  }
}
