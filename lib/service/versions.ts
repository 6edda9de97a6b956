import type { Caller } from "@/lib/contract/caller";
import { fleetOf } from "@/lib/contract/fleet/governance";
import type { Page } from "@/lib/api/schemas/lineage";
import type { Identity, Policy } from "@/lib/contract/schema/policy";
import type { IdentityVersion, PolicyVersion } from "@/lib/contract/schema/versions";
import type { Facts } from "@/lib/contract/state/facts";
import { fleetLogId } from "@/lib/contract/state/kinds";
import type { Rows } from "@/lib/contract/state/rows";
import { publishPolicy, reviseIdentity, type NewVersion } from "@/lib/contract/versions";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { pageOfRows } from "@/lib/store/lists/lineages";
import { read } from "./access";
import { record, write, type WriteOptions } from "./write";

type Published = Promise<{ version: number }>;

export function addVersion(
  caller: Caller,
  lineageId: string,
  options: WriteOptions,
  decide: (facts: Facts) => NewVersion,
): Published {
  return write(caller, lineageId, options, async (ledger, context) => {
    const { version, events } = await ledger.ask(decide);
    await record(ledger, events, context);
    return { version };
  });
}

export const addPolicy = (caller: Caller, lineageId: string, policy: Policy, options: WriteOptions = {}): Published =>
  addVersion(caller, lineageId, options, (facts) => publishPolicy(policy, facts, caller));

export const addIdentity = (
  caller: Caller,
  lineageId: string,
  identity: Identity,
  options: WriteOptions = {},
): Published => addVersion(caller, lineageId, options, (facts) => reviseIdentity(identity, facts, caller));

/** The log whose versions are in force: a lineage's fleet's, if that has any. */
function listVersions<K extends "policy" | "identity">(
  caller: Caller,
  logId: string,
  kind: K,
  page: PageRequest,
): Promise<Page<Rows[K]>> {
  return read(caller, logId, async (reader) => {
    const fleet = await reader.ask(fleetOf);
    const lineageId = fleet?.[`${kind}Version`] ? fleetLogId(fleet.id) : logId;
    return pageOfRows(reader.tx, kind, { lineageId }, page);
  });
}

export const listPolicies = (caller: Caller, logId: string, page: PageRequest): Promise<Page<PolicyVersion>> =>
  listVersions(caller, logId, "policy", page);

export const listIdentities = (caller: Caller, logId: string, page: PageRequest): Promise<Page<IdentityVersion>> =>
  listVersions(caller, logId, "identity", page);
