import { isStemmaError } from "@/lib/client/errors";
import type { Transport } from "@/lib/client/transport";
import { catchUpThrough } from "@/lib/integrations/agents/catching-up";
import { addTrailer } from "@/lib/integrations/git/add-trailer";
import { recordCommit, recordMerge } from "@/lib/integrations/git/record";
import { OWN_HOOKS, type OwnHook } from "@/lib/integrations/git/scripts";
import { messageOf, thisProgram } from "@/lib/integrations/hook-support";
import { savedCredential } from "@/lib/integrations/saved-credential";
import { serverAddress } from "../server-address";
import { hookTransport } from "./hook-transport";

const PATIENCE_MS = 5_000;

const IF_IT_FAILS: Record<OwnHook, string> = {
  "prepare-commit-msg": "The commit names no session.",
  "post-commit": "The commit is made, but not recorded; 'stemma import .' catches up.",
  "post-merge": "The merge is made, but not recorded; an import of the transcript and the repository catches up.",
};

/** It never fails for a hook that it knows, so that it never blocks a commit. */
export async function gitHook([given, argument = ""]: string[]): Promise<void> {
  const name = OWN_HOOKS.find((hook) => hook === given);
  if (!name) throw new Error(`Name the hook: one of ${OWN_HOOKS.join(", ")}.`);
  const connect = (): Transport => {
    const { url, token } = serverAddress();
    // After a handoff through `stemma mcp`, the commit is the next session's.
    return hookTransport(PATIENCE_MS, { url, token: token && savedCredential(token).read() });
  };
  const warn = (message: string): void => console.error(`stemma: ${message}`);
  const context = { folder: process.cwd(), env: process.env, connect, catchUp: catchUpThrough(thisProgram()), warn };
  try {
    if (name === "prepare-commit-msg") await addTrailer(argument, context);
    else if (name === "post-commit") await recordCommit(context);
    else await recordMerge(argument === "1", context);
  } catch (error) {
    const isShutIn = process.env.CODEX_SANDBOX_NETWORK_DISABLED && isStemmaError(error, "unreachable");
    warn(`${IF_IT_FAILS[name]} ${isShutIn ? "Codex's sandbox has no network." : messageOf(error)}`);
  }
}
