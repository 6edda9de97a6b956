import type { KeptRefusal, ListedRefusal, RefusalSummary } from "@/lib/api/schemas/limits";
import type { Page } from "@/lib/api/schemas/lineage";
import { sumsOf } from "@/lib/contract/amounts";
import type { Caller } from "@/lib/contract/caller";
import { first, groupBy } from "@/lib/contract/lists";
import type { CommandOf } from "@/lib/contract/schema/commands";
import type { Facts } from "@/lib/contract/state/facts";
import { hoursAfter } from "@/lib/contract/times";
import { transaction } from "@/lib/store/database";
import type { Transaction } from "@/lib/store/drivers/driver";
import type { Ledger } from "@/lib/store/ledger/ledger";
import { keepRefusal, pageOfRefusals, type RefusalTally, tallyRefusals } from "@/lib/store/limits/refusals";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { queueNotices } from "@/lib/store/notices/outbox";
import { reachOf } from "./access";
import { showAcrossLineages } from "./across-lineages";

// What the gate has stopped. A refusal adds no event, and is kept beside the log.

type Where = { fleet?: string; lineage?: string };

export async function noteRefusal(
  ledger: Ledger,
  refused: { incarnationId: string; code: string; at: string },
  command: CommandOf<"effect.begin">,
): Promise<void> {
  const { tx, lineage } = ledger;
  // An id that is only reserved for a fork's child names no incarnation yet.
  if (!lineage || !(await ledger.ask((facts) => facts.get("incarnation", refused.incarnationId)))) return;
  const key = await keepRefusal(tx, lineage, refused, command);
  if (key) await queueNotices(tx, lineage, [{ type: "effect.refused", key }]);
}

/** By the time of their latest refusal. */
export function listRefusals(
  caller: Caller,
  { fleet, lineage, code, id, ...page }: PageRequest & Where & { code?: string; id?: string },
): Promise<Page<ListedRefusal>> {
  const filter = { ...reachOf(caller, { fleetId: fleet, lineageId: lineage }), code, id };
  const list = async (tx: Transaction): Promise<Page<ListedRefusal>> => {
    const { items, ...rest } = await pageOfRefusals(tx, filter, page);
    const found = items.map((row) => ({ lineageId: row.lineageId, row }));
    const show = (row: KeptRefusal, facts: Facts): KeptRefusal & { incarnationName: string } => ({
      ...row,
      incarnationName: facts.need("incarnation", row.incarnationId).name,
    });
    return { items: await showAcrossLineages(tx, found, show), ...rest };
  };
  return transaction(list, { readOnly: true });
}

function stoppedIn(tallies: RefusalTally[]): Pick<RefusalSummary, "acts" | "amounts"> {
  return {
    acts: tallies.reduce((sum, { acts }) => sum + acts, 0),
    amounts: sumsOf(tallies.flatMap(({ value, unit, acts }) => (value && unit ? { value, unit, times: acts } : []))),
  };
}

/** What was first stopped in the last `days` days, today included. */
export async function summariseRefusals(
  caller: Caller,
  { fleet, lineage, days }: Where & { days: number },
): Promise<RefusalSummary> {
  const reach = reachOf(caller, { fleetId: fleet, lineageId: lineage });
  const now = new Date().toISOString();
  const dates = Array.from({ length: days }, (_, n) => hoursAfter(now, 24 * (n + 1 - days)).slice(0, 10));
  const tallies = await transaction((tx) => tallyRefusals(tx, reach, first(dates)), { readOnly: true });
  const byDay = groupBy(tallies, ({ day }) => day);
  return {
    ...stoppedIn(tallies),
    times: tallies.reduce((sum, { times }) => sum + times, 0),
    days: dates.map((day) => ({ day, ...stoppedIn(byDay.get(day) ?? []) })),
  };
}
