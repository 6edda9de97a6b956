import type { Observation, ObservationOf } from "@/lib/contract/recording/observations";
import type { Database } from "./reading/database";

type WithoutSession<T> = T extends unknown ? Omit<T, "session"> : never;

/** An observation within one session. `SessionLog` makes them. */
export type Step = WithoutSession<Exclude<Observation, { type: "session" | "note" }>>;

export type Session = Omit<ObservationOf<"session">, "type" | "session" | "source" | "landmarks"> & {
  /** For a conversation with a universally unique id, that id, so that a hook or a commit can name it too. */
  id: string;
  /** The paths that it was read from. */
  files: string[];
  /** The folder in which it worked, as the source gives it. Its files' targets are relative to this. */
  cwd?: string;
  /** The address of its git remote, if the source has that. It only groups sessions, and is not sent. */
  repository?: string;
  /** The git branches that it worked on, in order. */
  branches?: string[];
  /** An excerpt of its first request. */
  asked?: string;
  /** The time of its latest record, which may be later than its last step. */
  lastAt?: string;
  /** When it was given each request, in order. A subagent that is sent back to work begins anew there. */
  promptedAt?: string[];
  /** How many of the parent's steps came before it began. Without this, the times decide. */
  after?: number;
  /** In order. Leave out what was copied from a parent; if the parent is unknown, the keys will tell. */
  steps: Step[];
};

export type Warning = { file: string; line: number | null; message: string };

export type Notes = {
  warn(warning: Warning): void;
  /** Counts something that was understood or unknown, and left out: "warm-up subagents". Use a plural. */
  skip(what: string, count?: number): void;
};

/** Takes each record of one file: any JSON value. Keep only excerpts of it, since a file may hold gigabytes. */
export type RecordHandler = (record: unknown, line: number) => void;

export type FileReader = { record: RecordHandler; end?(): void };

/** One import's reading of all the files of a format, which come in any order. */
export type Reading = {
  file(path: string): FileReader;
  /** Reads a database that the format recognised. It is closed afterwards. */
  database?(path: string, database: Database): void;
  /** Ids that the files so far build on. A file with one in its path is read too, even if it has not changed. */
  missing?(): string[];
  /** Called once, after the last file. The sessions may be in any order, and a parent may be missing. */
  sessions(): Session[];
};

/** A kind of history file. It uses no Node API, because the import page runs it in the browser. */
export type Format = {
  /** Becomes the lineage's `source`. */
  name: string;
  title: string;
  /** Asked of a file's first records, until a format says yes. It goes by content: files get renamed. */
  recognises(record: unknown): boolean;
  /** For a tool that keeps its histories in SQLite. Only the command line can open that. */
  recognisesDatabase?(database: Database): boolean;
  /** What a record is, if it looks like this format but cannot be imported, and what to import instead. */
  explains?(record: unknown): string | undefined;
  /** Files that the tool keeps among its histories, and that are passed over without a warning. */
  ignores?(path: string): boolean;
  /** Where the tool keeps its histories, given the environment and the user's home. */
  usualFolders?(env: Record<string, string | undefined>, home: string): string[];
  read(notes: Notes): Reading;
};

/** A history that is a folder as a whole, such as a git repository. Only the command line reads these. */
export type FolderFormat = {
  name: string;
  title: string;
  recognises(folder: string): Promise<boolean>;
  read(folder: string, notes: Notes): Promise<Session[]>;
};
