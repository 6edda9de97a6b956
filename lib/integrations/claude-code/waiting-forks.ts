// Claude Code may announce a fork before it has written the fork's transcript, which alone says whose fork it is.
// Such a session waits here, and is recorded at its first commit or at the end of its first turn.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Transport } from "@/lib/client/transport";
import { dataDir } from "@/lib/config";
import { keyOf } from "@/lib/contract/digest";
import type { Identity } from "@/lib/contract/schema/policy";
import { identityVersions } from "./identity";
import { recordDelivery } from "./preamble";
import { importWithRelatives, isOnRecord, type Transcript } from "./transcript";

type Note = Transcript & { identityGiven: string };

const noteOf = (id: string): string => join(dataDir(), "waiting-forks", `${keyOf(id)}.json`);

export function addWaitingFork(transcript: Transcript, identityGiven: Identity | undefined): void {
  const file = noteOf(transcript.id);
  const note: Note = { ...transcript, identityGiven: keyOf(identityGiven?.text ?? "") };
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, JSON.stringify(note));
}

/** Does nothing unless the session is waiting. */
export async function recordWaitingFork(server: Transport, id: string): Promise<void> {
  const file = noteOf(id);
  if (!existsSync(file)) return;
  const note = JSON.parse(readFileSync(file, "utf8")) as Note;
  await importWithRelatives(server, note, true);
  if (!(await isOnRecord(server, note))) return;
  rmSync(file, { force: true });
  const { lineageId, status } = await server.call("GET /incarnations/{id}", { params: { id } });
  const [current] = await identityVersions(server, lineageId);
  if (status === "active" && keyOf(current?.text ?? "") === note.identityGiven) await recordDelivery(server, id);
}
