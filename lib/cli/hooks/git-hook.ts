import type { Transport } from "@/lib/client/transport";
import { catchUpThrough } from "@/lib/integrations/agents/catching-up";
import { addTrailer, recordCommit, recordMerge } from "@/lib/integrations/git/hook";
import { OWN_HOOKS } from "@/lib/integrations/git/scripts";
import { messageOf, thisProgram } from "@/lib/integrations/hook-support";
import { savedCredential } from "@/lib/integrations/saved-credential";
import { serverAddress } from "../server-address";
import { hookTransport } from "./hook-transport";

const PATIENCE_MS = 5_000;

/** It never fails for a hook that it knows, so that it never blocks a commit. */
export async function gitHook([name, messageFile = ""]: string[]): Promise<void> {
  if (!OWN_HOOKS.some((hook) => hook === name)) throw new Error(`Name the hook: one of ${OWN_HOOKS.join(", ")}.`);
  const connect = (): Transport => {
    const { url, token } = serverAddress();
    // After a handoff through `stemma mcp`, the commit is the next session's.
    return hookTransport(PATIENCE_MS, { url, token: token && savedCredential(token).read() });
  };
  const context = { folder: process.cwd(), env: process.env, connect, catchUp: catchUpThrough(thisProgram()) };
  const preparing = name === "prepare-commit-msg";
  try {
    if (preparing) await addTrailer(messageFile, context);
    else await (name === "post-merge" ? recordMerge : recordCommit)(context);
  } catch (error) {
    const outcome = preparing
      ? "The commit names no session."
      : "The commit is made, but not recorded; 'stemma import .' catches up.";
    console.error(`stemma: ${outcome} ${messageOf(error)}`);
  }
}
