import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hashSecret } from "@/lib/auth/secrets";
import { dataDir } from "@/lib/environment";

export type SavedCredential = { read(): string; replace(credential: string): void };

/**
 * A host starts every session with the credential in its settings, but each handoff brings a new one. The newest is
 * kept in a private file that is named after the first.
 */
export function savedCredential(first: string): SavedCredential {
  const file = join(dataDir(), "mcp", hashSecret(first));
  let unsaved: string | undefined;

  return {
    read: () => unsaved ?? ((existsSync(file) && readFileSync(file, "utf8").trim()) || first),
    replace(credential) {
      const draft = `${file}.${process.pid}`;
      try {
        mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
        writeFileSync(draft, `${credential}\n`, { mode: 0o600, flush: true });
        renameSync(draft, file);
        unsaved = undefined;
      } catch (error) {
        unsaved = credential;
        const cure = "After a restart this agent will need a new one. Set STEMMA_DATA_DIR to a folder it can write.";
        console.error(`stemma: cannot save the next session's credential (${(error as Error).message}). ${cure}`);
      }
    },
  };
}
