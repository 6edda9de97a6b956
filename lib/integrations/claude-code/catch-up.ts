import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isStemmaError } from "@/lib/client/errors";
import { sendCommand } from "@/lib/client/send-command";
import { sleep } from "@/lib/client/sleep";
import type { Transport } from "@/lib/client/transport";
import { kindOf } from "@/lib/importers/claude-code/entries";
import { fieldsOf, textOf } from "@/lib/importers/fields";
import { readRecords } from "@/lib/importers/reading/records";
import type { Transcript } from "../agents/catching-up";
import { folderOfSession } from "./program";
import { digestOfIdentity, removeWaitingFork, type WaitingFork, waitingFork } from "./waiting-forks";

const SIBLINGS_SEARCHED = 30;

/** Claude Code writes a fork's transcript a moment after it has begun to use it. */
const FORK_WAIT = { times: 20, ms: 100 };

export async function catchUpOnClaudeCode(
  { id, path }: Transcript,
  server: Transport,
  importFiles: (paths: string[]) => Promise<void>,
): Promise<void> {
  if (!path || !isFile(path)) return;
  const own = [path, join(folderOfSession(path), "subagents")].filter(existsSync);
  const fork = waitingFork(id);
  if (await isOnRecord(server, id)) {
    await importFiles(own);
  } else {
    // A fork does not name its original, and two lineages cannot be joined later, so a first import brings both.
    let landmark = await landmarkOf(path);
    for (let waited = 0; fork && !landmark && waited < FORK_WAIT.times; waited++)
      landmark = await sleep(FORK_WAIT.ms).then(() => landmarkOf(path));
    if (fork && !landmark) return;
    const relatives = landmark ? await siblingsWith(landmark, path) : [];
    // Read together, a fork that has yet to say anything would be taken for the original.
    for (const files of fork ? [relatives, own] : [[...own, ...relatives]]) await importFiles(files);
  }
  if (fork && (await isOnRecord(server, id))) await stopWaiting(fork, server);
}

async function stopWaiting({ id, identityGiven }: WaitingFork, server: Transport): Promise<void> {
  removeWaitingFork(id);
  const { lineageId, status } = await server.call("GET /incarnations/{id}", { params: { id } });
  const query = { order: "desc", limit: 1 } as const;
  const { items } = await server.call("GET /lineages/{id}/identity", { params: { id: lineageId }, query });
  if (status === "active" && digestOfIdentity(items[0]) === identityGiven)
    await sendCommand(server, id, { type: "preamble.deliver", via: "Claude Code hook" });
}

async function isOnRecord(server: Transport, id: string): Promise<boolean> {
  try {
    await server.call("GET /incarnations/{id}", { params: { id } });
    return true;
  } catch (error) {
    if (isStemmaError(error) && error.status === 404) return false;
    throw error;
  }
}

/** The first record that only a copy can share. Without one, nothing has been said yet. */
async function landmarkOf(path: string): Promise<string | undefined> {
  let landmark: string | undefined;
  const record = (value: unknown): void => {
    const fields = fieldsOf(value);
    if (landmark || fields.isSidechain === true) return;
    const kind = kindOf(fields, fieldsOf(fields.message), false);
    if (kind === "reply" || kind === "compaction")
      landmark = textOf(fieldsOf(fields.forkedFrom).messageUuid) ?? textOf(fields.uuid);
  };
  await readRecords(createReadStream(path), { record, problem: () => undefined });
  return landmark;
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
