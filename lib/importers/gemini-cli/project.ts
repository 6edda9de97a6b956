import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

const DEEPEST_FOLDER = 20;

/** The folder that the context at the start of a conversation names first. */
export function folderInContext(context: string): string | undefined {
  const named = /(?:Workspace Directories:\*\*\n +- |working in the directory: )(.+)/.exec(context.slice(0, 5000));
  return structuredClone(named?.[1]);
}

/** An older file has only a digest of its project's folder, which a path within that folder gives away. */
export function folderWithDigest(path: string, projectHash: string): string | undefined {
  if (!/^(?:[/\\]|[A-Za-z]:)/.test(path)) return undefined;
  return Array.from(path.slice(0, 1000).matchAll(/[/\\]/g), ({ index }) => path.slice(0, index))
    .slice(0, DEEPEST_FOLDER)
    .find((folder) => bytesToHex(sha256(utf8ToBytes(folder))) === projectHash);
}
