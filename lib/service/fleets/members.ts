import { type Caller, requireRole } from "@/lib/contract/caller";
import { conversationId, openConversation, joinFleet } from "@/lib/contract/fleet/membership";
import type { NewConversation } from "@/lib/contract/schema/fleets";
import { database } from "@/lib/store/database";
import { readHead } from "@/lib/store/ledger/head";
import { requireFleet } from "../access";
import { type WriteOptions, write, record } from "../write";

/** The conversation's lineage, which is started if this is the first to ask. */
export async function findOrOpenConversation(
  caller: Caller,
  fleetId: string,
  asked: NewConversation,
  { at }: Pick<WriteOptions, "at"> = {},
): Promise<{ lineageId: string; isNew: boolean }> {
  requireRole(caller, "operator", "open a conversation");
  const fleet = await requireFleet(caller, fleetId);
  const lineageId = conversationId(fleet, asked.conversation);
  if (await readHead(await database(), lineageId, { lock: false })) return { lineageId, isNew: false };
  return write(caller, lineageId, { starting: true, at }, async (ledger, context) => {
    if (ledger.lineage) return { lineageId, isNew: false };
    await record(ledger, await ledger.ask((facts) => openConversation(fleet, asked, facts, context)), context);
    return { lineageId, isNew: true };
  });
}

export async function addToFleet(caller: Caller, fleetId: string, lineageId: string): Promise<{ lineageId: string }> {
  await requireFleet(caller, fleetId);
  return write(caller, lineageId, {}, async (ledger, context) => {
    await record(ledger, await ledger.ask((facts) => joinFleet(fleetId, facts, context)), context);
    return { lineageId };
  });
}
