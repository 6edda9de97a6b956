import { CREDENTIAL_PREFIX } from "@/lib/auth/secrets";
import type { Transport } from "@/lib/client/transport";
import { maskSecrets } from "@/lib/contract/recording/secrets";
import { ID_RULE, ID_SHAPE } from "@/lib/contract/id-shape";
import type { Signature } from "@/lib/importers/git/trailers";
import type { CatchUp } from "../agents/catching-up";
import { claudeSubagent, type Doing } from "./claude-subagent";

type Environment = Record<string, string | undefined>;

export type GitHookContext = {
  folder: string;
  env: Environment;
  connect(): Transport;
  catchUp: CatchUp;
  warn(message: string): void;
};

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

/** The agent that is running git. Undefined for a person; if in doubt, it throws. */
export async function signatureOf(
  { env, connect, warn }: GitHookContext,
  doing: Doing,
): Promise<Signature | undefined> {
  if (env.STEMMA_TRANSCRIPT_ID) return { transcriptId: checked(env.STEMMA_TRANSCRIPT_ID, "STEMMA_TRANSCRIPT_ID") };
  if (hasCredential(env)) {
    const { transcriptId } = await connect().call("GET /whoami");
    return transcriptId ? { transcriptId } : undefined;
  }

  const claude = env.STEMMA_CLAUDE_SESSION_ID || env.CLAUDE_CODE_SESSION_ID;
  const { CODEX_THREAD_ID: codex, CODEX_SESSION_ID: root } = env;
  if (claude && codex)
    throw new Error("Claude Code and Codex both name a session. Set STEMMA_TRANSCRIPT_ID to the right one.");
  if (codex) {
    const parent = root && root !== codex ? checked(root, "CODEX_SESSION_ID") : undefined;
    return { transcriptId: checked(codex, "CODEX_THREAD_ID"), parent };
  }
  if (!claude) return undefined;
  const transcriptId = checked(claude, "Claude Code's session id");
  const subagent = await claudeSubagent(transcriptId, env.CLAUDE_CONFIG_DIR, doing);
  if (subagent === null) warn("Several agents of this session are running git here, so only the session is named.");
  return { transcriptId, subagent: subagent ?? undefined };
}

function checked(value: string, what: string): string {
  if (maskSecrets(value) !== value) throw new Error(`${what} holds a secret, not a transcript id.`);
  if (!ID_SHAPE.test(value)) throw new Error(`${what} ${ID_RULE}.`);
  return value;
}
