import type { Caller } from "@/lib/contract/caller";
import { showEffect, showIncarnation } from "@/lib/contract/manifest";
import type { EffectState } from "@/lib/api/schemas/connect";
import type { Incarnation } from "@/lib/contract/schema/manifest";
import { findEffect, findIncarnation, followed, requireLive } from "@/lib/contract/state/lookup";
import { lineageIdOf, read } from "./access";

// What a running agent asks in order to find its place again.

/** Follows resets and handoffs. A fork or merge has no single successor to follow, and is refused. */
export async function getCurrent(caller: Caller, id: string): Promise<Incarnation> {
  return read(caller, await lineageIdOf(caller, id), (reader) =>
    reader.ask((facts) => {
      const asked = findIncarnation(facts, id, "id");
      const current = (asked.status === "superseded" && followed(facts, asked)) || asked;
      requireLive(facts, current);
      return showIncarnation(facts.lineageId, current);
    }),
  );
}

export async function getEffectState(caller: Caller, incarnationId: string, key: string): Promise<EffectState> {
  const lineageId = await lineageIdOf(caller, incarnationId);
  const row = await read(caller, lineageId, (reader) => reader.ask((facts) => findEffect(facts, key, "key")));
  const remaining = row.status === "unconfirmed" && row.leaseEndsAt ? Date.parse(row.leaseEndsAt) - Date.now() : 0;
  return { effect: showEffect(row), leaseRemainingMs: Math.max(0, remaining) };
}
