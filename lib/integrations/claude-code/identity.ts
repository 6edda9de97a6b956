import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { Transport } from "@/lib/client/transport";
import { keyOf } from "@/lib/contract/digest";
import type { Identity } from "@/lib/contract/schema/policy";
import type { IdentityVersion } from "@/lib/contract/schema/versions";
import { decodeText } from "@/lib/importers/reading/decode";

/** Half of what a request may hold, since JSON makes it longer. */
const LARGEST_BYTES = 512 * 1024;

/** A person's own file as an identity, word for word. */
export function readIdentity(file: string): Identity {
  const problem = (cause: string): Error => new Error(`The identity file ${file} ${cause}.`);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw problem(stats ? "is not a file" : "does not exist");
  if (stats.size > LARGEST_BYTES) throw problem(`is over ${LARGEST_BYTES / 1024} KiB`);
  const bytes = readFileSync(file);
  let text: string;
  try {
    text = decodeText(bytes, { fatal: true });
  } catch {
    throw problem("is not UTF-8 or UTF-16 text");
  }
  if (!text.trim()) throw problem("is empty");
  return { text, author: `The file ${basename(file)}` };
}

/** Newest first. */
export async function identityVersions(server: Transport, lineageId: string): Promise<IdentityVersion[]> {
  const query = { order: "desc", limit: 100 } as const;
  return (await server.call("GET /lineages/{id}/identity", { params: { id: lineageId }, query })).items;
}

/** Publishes the file if it has changed. An edit made in Stemma stands until then. */
export async function followIdentity(server: Transport, lineageId: string, identity: Identity): Promise<void> {
  const versions = await identityVersions(server, lineageId);
  const [current] = versions;
  const fromFile = versions.find(({ author }) => author === identity.author);
  if (fromFile?.text === identity.text || current?.text === identity.text) return;
  const revision = { ...identity, constraints: current?.constraints.map(({ id, text }) => ({ id, text })) };
  // Two firings of one hook must not make two versions.
  const idempotencyKey = `identity-file-${keyOf(lineageId, current?.version ?? 0, identity.text)}`;
  await server.call("POST /lineages/{id}/identity", { params: { id: lineageId }, body: revision, idempotencyKey });
}
