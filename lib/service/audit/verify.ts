import { setImmediate as breathe } from "node:timers/promises";
import type { Caller } from "@/lib/contract/caller";
import { Verifier, type Claim } from "@/lib/contract/events/verify";
import type { LogHead, Verification } from "@/lib/contract/schema/audit";
import { readHead } from "@/lib/store/ledger/head";
import { flawInReadTables } from "@/lib/store/log/compare";
import { eventsOf, nativeDigest } from "@/lib/store/log/events";
import { readLogFile, readStoredLog, type WholeLog, withReadTables } from "@/lib/store/log/whole-log";
import { read } from "../access";

export type Verified = Verification & { heads: LogHead[] };

export const newVerifier = (claims: readonly Claim[] = []): Verifier => new Verifier(claims, nativeDigest);

export async function verifyLog({ heads, events }: WholeLog, claims: readonly Claim[] = []): Promise<Verified> {
  const verifier = newVerifier([...claims, ...heads.map((head) => ({ ...head, by: "the store's head" }))]);
  for await (const event of events) {
    verifier.take(event);
    // Lets a server answer other requests meanwhile.
    if (event.seq % 200 === 0) await breathe();
  }
  return { heads: verifier.heads, ...verifier.finish() };
}

/** The store that the environment names, or the SQLite file at `path`: its log, and what was read from that. It needs no server. */
export async function verifyStore(claims: readonly Claim[] = [], path?: string): Promise<Verified> {
  const verified = await verifyLog(await (path ? readLogFile(path) : readStoredLog()), claims);
  if (!verified.ok) return verified;

  const faults: Verified["faults"] = [];
  await withReadTables(path, async (tx) => {
    for (const { lineageId } of verified.heads) {
      const flaw = await flawInReadTables(tx, lineageId);
      if (flaw) faults.push({ lineageId, seq: null, line: null, message: `${flaw}. 'stemma rebuild' remakes them.` });
    }
  });
  return { ...verified, ok: faults.length === 0, faults };
}

export async function verifyLineage(caller: Caller, lineageId: string): Promise<Verification> {
  const head = await read(caller, lineageId, ({ tx }) => readHead(tx, lineageId, { lock: false }));
  const heads = head?.hash ? [{ lineageId, seq: head.seq, hash: head.hash }] : [];
  const { heads: _reached, ...verification } = await verifyLog({ heads, events: eventsOf(lineageId) });
  return verification;
}
