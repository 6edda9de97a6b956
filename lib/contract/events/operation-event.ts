import { z } from "zod";
import { actorSchema } from "../schema/manifest";
import { OPERATIONS } from "../schema/operations";
import { continuitySchema, factSchema } from "../schema/plan";
import { PREFERENCE_RULES } from "../schema/policy";
import { json } from "../schema/primitives";

const ids = z.array(z.string());
const optionalText = z.string().nullable();

export const grantSchema = z.object({ id: z.string(), scopes: ids, expiresAt: optionalText, revoked: z.boolean() });

/** A commitment's new debtors. */
export const debtSchema = z.object({
  commitment: z.string(),
  holding: z.enum(["branch", "shared", "service"]),
  debtors: ids,
  undecidedIn: optionalText,
  because: z.string(),
});

/** A delegate's new delegators. */
export const delegationSchema = z.object({
  branch: z.string(),
  delegators: ids,
  /** The last one that it had retired, and took its authority along. */
  revoked: z.boolean().optional(),
  /** Its grant from now on, where a merge above it would have given it more. */
  heldTo: grantSchema.optional(),
});

const child = z.object({
  id: z.string(),
  name: z.string(),
  transcriptId: optionalText,
  contentDigest: optionalText,
  configDigest: optionalText,
  labels: z.record(z.string(), z.string()),
  parents: ids,
  branch: z.string(),
  passive: z.boolean().optional(),
  issuerKeyId: z.string().optional(),
});

/** A branch that starts here, or that a merge continues. */
const branch = z.object({ id: z.string(), role: optionalText, grant: grantSchema.nullable(), delegators: ids });

/** The child takes the stance of the branch `from`, or holds `value`, or with neither holds every side's value. */
const settlement = z.object({
  topic: z.string(),
  rule: z.enum(PREFERENCE_RULES),
  by: actorSchema,
  reason: z.string(),
  from: z.string().optional(),
  value: json.optional(),
});

/** A fact that is other than plainly inherited. `key` is a commitment id, preference topic, branch id or effect key. */
const ruling = factSchema.omit({ ref: true, scope: true }).extend({ key: z.string() });

const handoff = z.object({
  identityVersion: z.int().nullable(),
  results: z.array(
    z.object({ constraint: z.string(), result: z.enum(["upheld", "violated"]), evidence: optionalText }),
  ),
  scopeState: z.string(),
  activeDecisions: ids,
  driftIndicators: ids,
});

export const operationEventSchema = z.object({
  operation: z.enum(OPERATIONS),
  reclassifiedFrom: z.enum(OPERATIONS).optional(),
  children: z.array(child),
  branches: z.array(branch).optional(),
  superseded: ids.optional(),
  debts: z.array(debtSchema).optional(),
  delegations: z.array(delegationSchema).optional(),
  settlements: z.array(settlement).optional(),
  reconciled: ids.optional(),
  awaiting: ids.optional(),
  checkpoint: z.string().optional(),
  checkpointRef: z.string().optional(),
  sequencer: z.string().optional(),
  handoff: handoff.optional(),
  inferred: z.boolean().optional(),
  rulings: z.array(ruling).optional(),
  continuity: continuitySchema,
  policyVersion: z.int(),
  basis: z.string(),
  reviewId: z.string().optional(),
  reason: z.string().optional(),
});

export type OperationEvent = z.infer<typeof operationEventSchema>;
export type NewChild = z.infer<typeof child>;
export type NewBranch = z.infer<typeof branch>;
export type Debt = z.infer<typeof debtSchema>;
export type Delegation = z.infer<typeof delegationSchema>;
export type Settlement = z.infer<typeof settlement>;
export type Ruling = z.infer<typeof ruling>;
