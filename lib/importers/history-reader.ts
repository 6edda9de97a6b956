import type { FileReader, Format, Notes, Reading, Session, Warning } from "./format";

import { type Database, isSqlite } from "./reading/database";
import { decodeText } from "./reading/decode";
import { PastLimit, UnreadableFile } from "./reading/limits";
import { readRecords } from "./reading/records";
import { type Chunks, peek } from "./reading/streams";
import { type InputFile, unpack } from "./reading/unpack";
import { fieldsOf } from "./fields";

/** A file in which no format knows any of this many lines is foreign. */
const LINES_TO_RECOGNISE = 100;
const BAD_LINES_TO_GIVE_UP = 10_000;
const WARNINGS_PER_FILE = 20;
const CLUTTER = /(?:^|[/\\])(?:__MACOSX[/\\]|\._[^/\\]*$|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;
/** SQLite reads these itself, with the database beside them. */
const DATABASE_COMPANION = /\.(?:db|sqlite3?)-(?:wal|shm|journal)$/;
const DATABASE_NOT_ON_DISK =
  "This is a SQLite database, which is not read on the import page or in an archive. If it is OpenCode's, run " +
  "stemma import on the file itself, or save a session with opencode export and import that.";

/** Reads files of any format, in any order, and gathers their sessions. */
export class HistoryReader implements Notes {
  readonly warnings: Warning[] = [];
  readonly skipped = new Map<string, number>();
  /** For each file that was read, the path of the input that holds it: itself, or an archive. */
  readonly inputOf = new Map<string, string>();
  /** Inputs that were refused, or could not be read to their end. */
  readonly refused = new Set<string>();
  /** The files that are exports of a log. They are only recognised here. */
  readonly exports = new Set<string>();

  private readonly readings = new Map<Format, Reading>();
  private readonly warned = new Map<string, number>();

  constructor(private readonly formats: Format[]) {}

  warn(warning: Warning): void {
    const count = (this.warned.get(warning.file) ?? 0) + 1;
    this.warned.set(warning.file, count);
    if (count <= WARNINGS_PER_FILE) this.warnings.push(warning);
    if (count !== WARNINGS_PER_FILE + 1) return;
    this.warnings.push({ ...warning, message: "There are more problems from here on, which are not listed." });
  }

  refuse(input: InputFile, warning: Warning): void {
    this.refused.add(input.path);
    this.warnings.push(warning);
  }

  skip(what: string, count = 1): void {
    this.skipped.set(what, (this.skipped.get(what) ?? 0) + count);
  }

  ignores(path: string): boolean {
    return CLUTTER.test(path) || DATABASE_COMPANION.test(path) || this.formats.some((format) => format.ignores?.(path));
  }

  async read(input: InputFile, progress: (bytes: number) => void = () => undefined): Promise<void> {
    if (input.database) return this.readDatabase(input, input.database);
    await unpack(input, {
      progress,
      file: (path, chunks) => {
        this.inputOf.set(path, input.path);
        return this.readFile(path, chunks);
      },
      failed: (file, error) => {
        this.inputOf.set(file, input.path);
        if (this.exports.has(file)) return;
        const warning = { file, line: error instanceof UnreadableFile ? error.line : null, message: causeOf(error) };
        if (error instanceof UnreadableFile && !(error instanceof PastLimit)) this.warnings.push(warning);
        else this.refuse(input, warning);
      },
    });
  }

  missing(): string[] {
    return [...this.readings.values()].flatMap((reading) => reading.missing?.() ?? []);
  }

  /** Each format's sessions. Call it once, after the last file. */
  sessions(): { format: Format; sessions: Session[] }[] {
    const found = this.formats.flatMap((format) => {
      const reading = this.readings.get(format);
      return reading ? [{ format, sessions: reading.sessions() }] : [];
    });
    this.readings.clear();
    return found;
  }

  /** It is read a row at a time, so the limit on a file's size does not apply. */
  private async readDatabase(input: InputFile, open: () => Promise<Database>): Promise<void> {
    const file = input.path;
    this.inputOf.set(file, file);
    try {
      const database = await open();
      try {
        const format = this.formats.find((candidate) => candidate.recognisesDatabase?.(database));
        if (format) this.readingOf(format).database?.(file, database);
        else this.warn({ file, line: null, message: this.unknown("It is another program's SQLite database") });
      } finally {
        database.close();
      }
    } catch (error) {
      this.refuse(input, { file, line: null, message: causeOf(error) });
    }
  }

  private async readFile(file: string, chunks: Chunks): Promise<void> {
    const { start, all, close } = await peek(chunks, 4096);
    if (this.ignores(file)) return close();
    if (isSqlite(start)) {
      await close();
      throw new UnreadableFile(DATABASE_NOT_ON_DISK);
    }
    if (isBinary(start)) {
      await close();
      throw new UnreadableFile(this.unknown("It is not text"), 1);
    }
    const waiting: (() => void)[] = [];
    let reader: FileReader | undefined;
    let foreign: UnreadableFile | undefined;

    const giveUp = (): UnreadableFile => foreign ?? new UnreadableFile(this.unknown("It is not JSON"), 1);
    const hold = (action: () => void): void => {
      if (reader) return action();
      if (waiting.push(action) >= LINES_TO_RECOGNISE) throw giveUp();
    };
    const record = (value: unknown, line: number): void => {
      if (reader) return reader.record(value, line);
      if (isLogEvent(value)) {
        this.exports.add(file);
        throw new UnreadableFile("It is an export of a log, which is sent as it is.");
      }
      const format = this.formats.find((candidate) => candidate.recognises(value));
      if (!format) {
        const explanation = this.formats.map((candidate) => candidate.explains?.(value)).find(Boolean);
        if (explanation) throw new UnreadableFile(explanation, line);
        foreign ??= new UnreadableFile(this.unknown("It is JSON, but of no known shape"), line);
        return hold(() => reader?.record(value, line));
      }
      reader = this.readingOf(format).file(file);
      for (const action of waiting.splice(0)) action();
      reader.record(value, line);
    };

    const problem = (line: number, message: string): void => {
      hold(() => this.warn({ file, line, message }));
      if ((this.warned.get(file) ?? 0) < BAD_LINES_TO_GIVE_UP) return;
      throw new UnreadableFile("There have been 10,000 bad lines, so the rest of the file was skipped.", line);
    };

    try {
      await readRecords(all, { record, problem });
    } catch (error) {
      // What came before the damage still counts, as it does in a file that is cut off.
      if (!(error instanceof PastLimit)) reader?.end?.();
      throw error;
    }
    if (reader) reader.end?.();
    else if (waiting.length > 0) throw giveUp();
    else this.skip("empty files");
  }

  private readingOf(format: Format): Reading {
    const reading = this.readings.get(format) ?? format.read(this);
    this.readings.set(format, reading);
    return reading;
  }

  private unknown(cause: string): string {
    const titles = new Intl.ListFormat("en-GB").format(this.formats.map(({ title }) => title));
    return `${cause}, so the file was skipped. Stemma reads the histories of ${titles}.`;
  }
}

/** NULs do not count: a crash can leave a run of them in a transcript. */
function isBinary(start: Uint8Array): boolean {
  const sample = decodeText(start.subarray(0, 4096));
  return (sample.match(/[\x01-\x08]/g)?.length ?? 0) > sample.length / 100;
}

function causeOf(error: unknown): string {
  if (error instanceof UnreadableFile) return error.message;
  const { code, message, cause } = error as NodeJS.ErrnoException;
  if (code === "EACCES" || code === "EPERM") return "You may not read this file, so it was skipped.";
  if (code === "ENOENT") return "The file is no longer there.";
  const detail = message || (cause as Error | undefined)?.message || "no reason given";
  return `The file is damaged or cut off, and could not be read to its end (${detail.slice(0, 200)}).`;
}

function isLogEvent(record: unknown): boolean {
  const { lineageId, seq, dataDigest, hash } = fieldsOf(record);
  return typeof seq === "number" && [lineageId, dataDigest, hash].every((field) => typeof field === "string");
}
