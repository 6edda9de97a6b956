import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { keyOf } from "@/lib/contract/digest";
import type { Page } from "@/lib/contract/schema/lineage";
import type { Identity } from "@/lib/contract/schema/policy";
import type { IdentityVersion } from "@/lib/contract/schema/versions";
import { decodeText } from "@/lib/importers/reading/decode";
import type { Server } from "../hook-support";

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
export async function identityVersions(server: Server, lineageId: string): Promise<IdentityVersion[]> {
  const path = `/lineages/${encodeURIComponent(lineageId)}/identity?order=desc&limit=100`;
  return (await server.get<Page<IdentityVersion>>(path)).items;
}

/** Publishes the file if it has changed. An edit made in Stemma stands until then. */
export async function followIdentity(server: Server, lineageId: string, identity: Identity): Promise<void> {
  const versions = await identityVersions(server, lineageId);
  const [current] = versions;
  const fromFile = versions.find(({ author }) => author === identity.author);
  if (fromFile?.text === identity.text || current?.text === identity.text) return;
  const revision = { ...identity, constraints: current?.constraints.map(({ id, text }) => ({ id, text })) };
  // Two firings of one hook must not make two versions.
  const headers = { "idempotency-key": `identity-file-${keyOf(lineageId, current?.version ?? 0, identity.text)}` };
  await server.post(`/lineages/${encodeURIComponent(lineageId)}/identity`, revision, { headers });
}
