import { createReadStream } from "node:fs";
import { open, readFile } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { Claim } from "../contract/events/verify";
import { parse } from "../contract/parse";
import { checkpointSchema, type Checkpoint } from "../contract/schema/audit";
import { decodeText } from "../importers/reading/decode";
import { tryParse } from "../importers/reading/try-parse";
import { readExportedLog } from "../service/audit/log-file";
import { newVerifier, verifyStore, type Verified } from "../service/audit/verify";

function unreadable(path: string, { code, message }: NodeJS.ErrnoException): never {
  const cause = { ENOENT: "there is no such file", EISDIR: "it is a folder; name a file in it" }[code ?? ""] ?? message;
  throw new Error(`Cannot read ${path}: ${cause}.`);
}

export async function readCheckpoint(path: string): Promise<Checkpoint> {
  const value = tryParse(decodeText(await readFile(path).catch((error: Error) => unreadable(path, error))));
  if (value === undefined) throw new Error(`${path} is not valid JSON. Name a file that 'stemma checkpoint' wrote.`);
  return parse(checkpointSchema, value, path);
}

async function startOf(path: string): Promise<string> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(16)).finally(() => file.close());
  return buffer.toString("latin1");
}

/** A backup, or an export that may be gzipped. With `partial`, it need not hold every lineage of the checkpoint. */
export async function verifyFile(path: string, claims: Claim[], partial: boolean): Promise<Verified> {
  const start = await startOf(path).catch((error: Error) => unreadable(path, error));
  if (start.startsWith("SQLite format 3")) return verifyStore(claims, path);

  const stored = createReadStream(path);
  const verifier = newVerifier(claims);
  // A failure of either stream reaches the reader through the last one.
  await readExportedLog(start.startsWith("\x1f\x8b") ? pipeline(stored, createGunzip(), () => {}) : stored, verifier);
  const { heads } = verifier;
  const verification = verifier.finish({ partial });
  if (verification.ok && verification.events === 0)
    throw new Error(`${path} holds no events. Name an export or a backup.`);
  return { ...verification, heads };
}
