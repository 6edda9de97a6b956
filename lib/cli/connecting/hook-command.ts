import { buffer } from "node:stream/consumers";
import type { Transport } from "@/lib/client/transport";
import { parse } from "@/lib/contract/parse";
import { decodeText } from "@/lib/importers/reading/decode";
import { tryParse } from "@/lib/importers/reading/try-parse";
import { hookInputSchema, runHook } from "@/lib/integrations/claude-code/hook";
import { addTrailer, recordCommit, recordMerge } from "@/lib/integrations/git/hook";
import { messageOf } from "@/lib/integrations/hook-support";
import { savedCredential } from "@/lib/integrations/saved-credential";
import { serverAddress } from "../server-address";
import { serverTransport } from "../server-transport";

/** Someone waits for every hook, so a server that does not answer counts as one that is down. */
const PATIENCE_MS = { claudeCode: 10_000, git: 5_000 };

/** Only input that is not a hook's is an error, and its exit code, 1, does not block the session either. */
export async function claudeCodeHook({ identity }: { identity?: string }): Promise<void> {
  const json = process.stdin.isTTY ? undefined : tryParse(decodeText(await buffer(process.stdin)));
  if (json === undefined) throw new Error("This reads the JSON that Claude Code gives a hook on standard input.");
  const output = await runHook(parse(hookInputSchema, json, "The hook's input"), {
    connect: () => serverTransport({ timeoutMs: PATIENCE_MS.claudeCode }),
    identityFile: identity,
    envFile: process.env.CLAUDE_ENV_FILE,
  });
  if (output.systemMessage) console.error(output.systemMessage);
  console.log(JSON.stringify(output));
}

/** It never fails, so that it never blocks a commit. */
export async function gitHook(name: string, [messageFile = ""]: string[]): Promise<void> {
  const connect = (): Transport => {
    const { url, token } = serverAddress();
    // After a handoff through `stemma mcp`, the commit is the next session's.
    const address = { url, token: token && savedCredential(token).read() };
    return serverTransport({ address, timeoutMs: PATIENCE_MS.git });
  };
  const context = { folder: process.cwd(), env: process.env, connect };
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
