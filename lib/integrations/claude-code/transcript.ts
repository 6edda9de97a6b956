import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isStemmaError } from "@/lib/client/errors";
import type { Transport } from "@/lib/client/transport";
import { kindOf } from "@/lib/importers/claude-code/entries";
import { fieldsOf, textOf } from "@/lib/importers/fields";
import { readRecords } from "@/lib/importers/reading/records";

export type Transcript = { id: string; path: string | undefined };

export type Outline = {
  /** The first record that only a copy can share. Without one, nothing has been said yet. */
  landmark: string | undefined;
  /** The number of the compaction that is under way, if one is. */
  compaction: number;
};

const SIBLINGS_SEARCHED = 30;
const IMPORT_MS = 30_000;

export async function outlineOf({ path }: Transcript): Promise<Outline> {
  const seen = new Set<string>();
  let landmark: string | undefined;
  let compactions = 0;
  let last: string | undefined;
  let planner: { session: unknown } | undefined;
  const record = (value: unknown): void => {
    const fields = fieldsOf(value);
    const identity = textOf(fieldsOf(fields.forkedFrom).messageUuid) ?? textOf(fields.uuid);
    if (!identity || fields.isSidechain === true || seen.has(identity)) return;
    const kind = kindOf(fields, fieldsOf(fields.message), false);
    if (kind === "prompt" && planner && textOf(fields.planContent)) {
      // As in the importer, a plan that is carried on counts as a compaction, unless it starts a new session.
      if (fields.sessionId === planner.session) compactions++;
      else [compactions, planner] = [0, undefined];
      seen.add(identity);
      last = kind;
    }
    if (kind !== "reply" && kind !== "compaction") return;
    seen.add(identity);
    landmark ??= identity;
    last = kind;
    if (kind === "compaction") compactions++;
    else planner = { session: fields.sessionId };
  };
  if (path && isFile(path)) await readRecords(createReadStream(path), { record, problem: () => undefined });
  // The hook usually runs before the boundary is written. If it runs after, no reply follows the boundary yet.
  return { landmark, compaction: last === "compaction" ? compactions : compactions + 1 };
}

export async function isOnRecord(server: Transport, { id }: Transcript): Promise<boolean> {
  try {
    await server.call("GET /incarnations/{id}", { params: { id } });
    return true;
  } catch (error) {
    if (isStemmaError(error) && error.status === 404) return false;
    throw error;
  }
}

/** Imports what is new in a transcript and in those of its subagents. */
export async function importTranscript(server: Transport, { path }: Transcript, others: string[] = []): Promise<void> {
  if (!path || !isFile(path)) return;
  const subagents = join(path.replace(/\.jsonl$/, ""), "subagents");
  const paths = [path, ...(existsSync(subagents) ? [subagents] : []), ...others];
  await importFiles(server, paths);
}

/** A fork does not name its original, and two lineages cannot be joined later, so a first import brings both. */
export async function importWithRelatives(server: Transport, transcript: Transcript, isFork: boolean): Promise<void> {
  const { landmark } = await outlineOf(transcript);
  const relatives = transcript.path && landmark ? await siblingsWith(landmark, transcript.path) : [];
  // Read together, a fork that has yet to say anything would be taken for the original.
  if (isFork && relatives.length > 0) await importFiles(server, relatives);
  await importTranscript(server, transcript, isFork ? [] : relatives);
}

/** The importers are loaded only now, because most runs of a hook need none. */
async function importFiles(server: Transport, paths: string[]): Promise<void> {
  const { importPaths } = await import("@/lib/importers/node/import-paths");
  await importPaths(paths, server, { signal: AbortSignal.timeout(IMPORT_MS) });
}

async function siblingsWith(landmark: string, path: string): Promise<string[]> {
  const recent = readdirSync(dirname(path))
    .map((name) => join(dirname(path), name))
    .filter((file) => file.endsWith(".jsonl") && file !== join(path) && isFile(file))
    .map((file) => ({ file, changed: statSync(file).mtimeMs }))
    .sort((a, b) => b.changed - a.changed)
    .slice(0, SIBLINGS_SEARCHED);
  const found: string[] = [];
  for (const { file } of recent) if (await contains(file, JSON.stringify(landmark))) found.push(file);
  return found;
}

async function contains(file: string, text: string): Promise<boolean> {
  let tail = "";
  for await (const chunk of createReadStream(file, "latin1")) {
    if ((tail + chunk).includes(text)) return true;
    tail = chunk.slice(-text.length);
  }
  return false;
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}
