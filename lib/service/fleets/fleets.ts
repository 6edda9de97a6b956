import { type Caller, type StaffCaller, requireUnconfined } from "@/lib/contract/caller";
import type { Context } from "@/lib/contract/context";
import type { Decided } from "@/lib/contract/events/catalogue";
import { createFleet, describeFleet, setCeiling } from "@/lib/contract/fleet/own-log";
import type { Fleet, NewFleet, FleetDescription, Ceiling } from "@/lib/contract/schema/fleets";
import type { Page } from "@/lib/api/schemas/lineage";
import type { Facts } from "@/lib/contract/state/facts";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { transaction } from "@/lib/store/database";
import { findFleet, pageOfFleets } from "@/lib/store/fleets/lists";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { read, noSuchFleet, confinementOf } from "../access";
import { addVersion } from "../versions";
import { type WriteOptions, write, record } from "../write";

export async function getFleet(caller: Caller, id: string): Promise<Fleet> {
  const fleet = await read(caller, fleetLogId(id), ({ tx }) => findFleet(tx, id));
  if (!fleet) throw noSuchFleet(caller, id);
  return fleet;
}

/** A token that is limited to a label reaches no whole fleet. */
export async function listFleets(
  caller: StaffCaller,
  page: PageRequest & { observed?: boolean },
): Promise<Page<Fleet>> {
  if (caller.label) return { items: [], next: null };
  return transaction((tx) => pageOfFleets(tx, confinementOf(caller), page), { readOnly: true });
}

function writeFleet(
  caller: Caller,
  id: string,
  options: WriteOptions & { starting?: boolean },
  decide: (facts: Facts, context: Context) => Decided[],
): Promise<Fleet> {
  return write(caller, fleetLogId(id), options, async (ledger, context) => {
    await record(ledger, await ledger.ask((facts) => decide(facts, context)), context);
    await ledger.save();
    return (await findFleet(ledger.tx, id)) as Fleet;
  });
}

/** `source` is "demo" or "drill", if not the API. Its conversations have it too. */
export function makeFleet(
  caller: Caller,
  fleet: NewFleet,
  { source, ...options }: WriteOptions & { source?: string } = {},
): Promise<Fleet> {
  requireUnconfined(caller, "make a fleet");
  return writeFleet(caller, fleet.id, { ...options, starting: true }, (facts, context) =>
    createFleet(fleet, facts, context, source),
  );
}

export const changeFleet = (
  caller: Caller,
  id: string,
  changes: FleetDescription,
  options: WriteOptions = {},
): Promise<Fleet> => writeFleet(caller, id, options, (facts) => describeFleet(id, changes, facts, caller));

export const changeCeiling = (
  caller: Caller,
  id: string,
  ceiling: Ceiling,
  options: WriteOptions = {},
): Promise<{ version: number }> =>
  addVersion(caller, fleetLogId(id), options, (facts) => setCeiling(id, ceiling, facts, caller));
