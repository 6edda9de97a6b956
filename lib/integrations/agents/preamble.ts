// What a hook can tell a session without the server.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { keyOf } from "@/lib/contract/digest";
import type { Identity } from "@/lib/contract/schema/policy";
import { dataDir } from "@/lib/environment";

const withIdentity = (opening: string, identity: Identity | undefined): string =>
  `${[opening, ...(identity ? ["# Identity", identity.text] : [])].join("\n\n")}\n`;

export const localPreamble = (transcriptId: string, identity: Identity | undefined): string =>
  withIdentity(`Your transcript id is ${transcriptId}.`, identity);

/** A session's first incarnation takes its id, so a fork can be told its own before it is on record. */
export const forkPreamble = (id: string, identity: Identity | undefined): string =>
  withIdentity(
    `Your Stemma incarnation id is ${id}, and your transcript id is ${id}.\n\n` +
      "You are a fork. Any other id in this conversation is the original's, and so may its open promises be.",
    identity,
  );

/** An identity is never cut. A preamble that is too long goes whole into a file, which the agent is told to read. */
export function byReference(
  preamble: string,
  folder = join(dataDir(), "preambles"),
): { context: string; warning: string } {
  const file = join(folder, `stemma-preamble-${keyOf(preamble)}.txt`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(file, preamble, { mode: 0o600 });
  const [firstLine] = preamble.split("\n", 1);
  const lines = preamble.trimEnd().split("\n").length;
  return {
    context:
      `${firstLine}\n\nYour instructions are too long to give here. Read all of ${file} before you do anything else. ` +
      `It has ${lines} lines: if one read does not show them all, read on.\n`,
    warning: `The agent was told to read it from ${file}, which does not count as a delivery. Shorten the identity to be sure that it arrives.`,
  };
}
