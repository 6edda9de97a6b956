import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sendCommand } from "@/lib/client/send-command";
import type { Transport } from "@/lib/client/transport";
import { dataDir } from "@/lib/config";
import { keyOf } from "@/lib/contract/digest";
import type { Identity } from "@/lib/contract/schema/policy";

/** Claude Code replaces a longer output of a hook with its first 2,000 characters, and no setting changes that. */
export const CONTEXT_LIMIT = 10_000;

/** What is left for an identity beside the preamble's first line and headings. */
export const IDENTITY_LIMIT = 9_000;

export async function recordDelivery(server: Transport, incarnationId: string): Promise<string> {
  const command = { type: "preamble.deliver", via: "Claude Code hook", maxLength: CONTEXT_LIMIT } as const;
  return (await sendCommand(server, incarnationId, command)).preamble;
}

/** Without recording a delivery. */
export async function readPreamble(server: Transport, incarnationId: string): Promise<string> {
  const input = { params: { id: incarnationId }, query: { maxLength: CONTEXT_LIMIT } };
  return (await server.open("GET /incarnations/{id}/preamble", input)).text();
}

/** What can be said without the server. */
export function localPreamble(transcriptId: string, identity: Identity | undefined): string {
  const parts = [`Your transcript id is ${transcriptId}.`, ...(identity ? ["# Identity", identity.text] : [])];
  return `${parts.join("\n\n")}\n`;
}

/** An identity is never cut. A preamble that is too long goes whole into a file, which the agent is told to read. */
export function byReference(preamble: string): { context: string; warning: string } {
  const file = join(dataDir(), "preambles", `${keyOf(preamble)}.md`);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, preamble, { mode: 0o600 });
  const [firstLine] = preamble.split("\n", 1);
  return {
    context: `${firstLine}\n\nYour instructions are too long to give here. Read all of ${file} before you do anything else.\n`,
    warning:
      `The identity does not fit the ${CONTEXT_LIMIT.toLocaleString("en-GB")} characters that Claude Code takes from a hook. ` +
      `The agent was told to read it from ${file}, which does not count as a delivery. Shorten the identity.`,
  };
}
