// Claude Code may announce a fork before it has written the fork's transcript, which alone says whose fork it is.
// Such a session waits here until something needs it on record, at the end of its first turn at the latest.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { keyOf } from "@/lib/contract/digest";
import type { Identity } from "@/lib/contract/schema/policy";
import { dataDir } from "@/lib/environment";
import type { Transcript } from "../agents/catching-up";

export type WaitingFork = Transcript & { identityGiven: string };

const noteOf = (id: string): string => join(dataDir(), "waiting-forks", `${keyOf(id)}.json`);

export const digestOfIdentity = (identity: Pick<Identity, "text"> | undefined): string => keyOf(identity?.text ?? "");

export function addWaitingFork(transcript: Transcript, given: Identity | undefined): void {
  const file = noteOf(transcript.id);
  const note: WaitingFork = { ...transcript, identityGiven: digestOfIdentity(given) };
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, JSON.stringify(note));
}

export const isWaitingFork = (id: string): boolean => existsSync(noteOf(id));

export const waitingFork = (id: string): WaitingFork | undefined =>
  isWaitingFork(id)
    ? { ...(JSON.parse(readFileSync(noteOf(id), "utf8")) as WaitingFork), program: "claude-code" }
    : undefined;

export const removeWaitingFork = (id: string): void => rmSync(noteOf(id), { force: true });
