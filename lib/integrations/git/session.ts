import { CREDENTIAL_PREFIX } from "@/lib/auth/secrets";
import type { Transport } from "@/lib/client/transport";
import { maskSecrets } from "@/lib/contract/recording/secrets";
import { ID_RULE, ID_SHAPE } from "@/lib/contract/id-shape";

export type Environment = Record<string, string | undefined>;

/** Every variable that can tell which agent is committing. */
export const ID_VARIABLES = [
  "STEMMA_TRANSCRIPT_ID",
  "STEMMA_TOKEN",
  "STEMMA_CLAUDE_SESSION_ID",
  "CLAUDE_CODE_SESSION_ID",
  "CODEX_THREAD_ID",
] as const;

export function hasCredential(env: Environment): boolean {
  return env.STEMMA_TOKEN?.trim().startsWith(CREDENTIAL_PREFIX) ?? false;
}

/** The transcript id of the agent that is running git. Undefined for a person; if in doubt, it throws. */
export async function committingTranscript(env: Environment, connect: () => Transport): Promise<string | undefined> {
  if (env.STEMMA_TRANSCRIPT_ID) return checked(env.STEMMA_TRANSCRIPT_ID, "STEMMA_TRANSCRIPT_ID");
  if (hasCredential(env)) return (await connect().call("GET /whoami")).transcriptId ?? undefined;

  const claude = env.STEMMA_CLAUDE_SESSION_ID || env.CLAUDE_CODE_SESSION_ID;
  const codex = env.CODEX_THREAD_ID;
  if (claude && codex)
    throw new Error("Claude Code and Codex both name a session. Set STEMMA_TRANSCRIPT_ID to the right one.");
  if (claude) return checked(claude, "Claude Code's session id");
  return codex ? checked(codex, "CODEX_THREAD_ID") : undefined;
}

function checked(value: string, what: string): string {
  if (maskSecrets(value) !== value) throw new Error(`${what} holds a secret, not a transcript id.`);
  if (!ID_SHAPE.test(value)) throw new Error(`${what} ${ID_RULE}.`);
  return value;
}
