import type { Caller } from "@/lib/contract/caller";
import type { Page } from "@/lib/contract/schema/lineage";
import type { Identity, Policy } from "@/lib/contract/schema/policy";
import type { IdentityVersion, PolicyVersion } from "@/lib/contract/schema/versions";
import type { Facts } from "@/lib/contract/state/facts";
import { publishPolicy, reviseIdentity, type NewVersion } from "@/lib/contract/versions";
import type { PageRequest } from "@/lib/store/keyset";
import { listRows } from "./lineages";
import { record, write, type WriteOptions } from "./write";

type Published = Promise<{ version: number }>;

function addVersion(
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

export const listPolicies = (caller: Caller, lineageId: string, page: PageRequest): Promise<Page<PolicyVersion>> =>
  listRows(caller, lineageId, "policy", page, (row) => row);

export const listIdentities = (caller: Caller, lineageId: string, page: PageRequest): Promise<Page<IdentityVersion>> =>
  listRows(caller, lineageId, "identity", page, (row) => row);
