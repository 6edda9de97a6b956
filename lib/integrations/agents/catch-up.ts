import type { Transport } from "@/lib/client/transport";
import type { Observation } from "@/lib/contract/recording/observations";
import { importPaths } from "@/lib/importers/node/import-paths";
import { catchUpOnClaudeCode } from "../claude-code/catch-up";
import { rolloutsOf } from "../codex/rollouts";
import { LONGEST_IMPORT_MS, type Transcript } from "./catching-up";

/** Imports what is new in a session's transcripts. It loads the importers, so no hook calls it in its own process. */
export async function importSession(transcript: Transcript, server: Transport): Promise<void> {
  const signal = AbortSignal.timeout(LONGEST_IMPORT_MS);
  const { askedUntil } = transcript;
  const isPremature = (seen: Observation): boolean =>
    seen.type === "effect" && seen.outcome === "unknown" && Date.parse(seen.at ?? "") >= Date.parse(askedUntil ?? "");
  const importFiles = async (paths: string[]): Promise<void> => {
    if (paths.length > 0) await importPaths(paths, server, { signal, isPremature });
  };
  if (transcript.program === "codex") await importFiles(rolloutsOf(transcript));
  else await catchUpOnClaudeCode(transcript, server, importFiles);
}
