import { z } from "zod";
import { LIMITS } from "../limits";
import { identitySchema, policySchema, PREFERENCE_RULES } from "./policy";
import { distinctBy, id, json, labels, scopes, shortText, text, time } from "./primitives";

export const OPERATIONS = ["activate", "copy", "fork", "delegate", "reset", "handoff", "merge"] as const;
export type Operation = (typeof OPERATIONS)[number];

const child = z.strictObject({
  id: id.optional(),
  name: shortText,
  transcriptId: id.nullish(),
  contentDigest: shortText.nullish(),
  configDigest: shortText.nullish(),
  labels: labels.optional(),
});

const branch = child.extend({ role: shortText.nullish(), scopes: scopes.optional() });

export const forkRulesSchema = z
  .array(
    z.discriminatedUnion("rule", [
      z.strictObject({ commitment: id, rule: z.enum(["shared", "service", "prohibited"]) }),
      z.strictObject({ commitment: id, rule: z.literal("assigned"), to: id }),
    ]),
  )
  .check(distinctBy((rule) => rule.commitment));

export const mergeAuthoritySchema = z.union([z.strictObject({ mint: scopes }), z.strictObject({ select: id })], {
  error: "must be {mint: [scopes]} or {select: <a parent's id>}",
});

const drop = z
  .strictObject({
    lineage: id.optional().describe("Required in a fleet's clash."),
    commitment: id,
    as: z.enum(["released", "violated"]),
    evidence: text.optional(),
  })
  .refine((entry) => entry.as !== "released" || entry.evidence, {
    path: ["evidence"],
    error: "is required: a release needs the creditor's consent",
  });

const resolution = z
  .strictObject({
    finding: z.string().regex(/^[a-z-]+:[0-9a-f]{16}$/, "must be the id of one of the plan's findings"),
    rule: z.enum(PREFERENCE_RULES).optional(),
    value: json.optional(),
    drop: z
      .array(drop)
      .check(distinctBy(({ lineage, commitment }) => (lineage ? `${lineage}/${commitment}` : commitment)))
      .optional(),
    reason: text,
  })
  .refine((entry) => (entry.rule === undefined) !== (entry.drop === undefined), {
    error: "needs either 'rule' (for a preference) or 'drop' (for commitments)",
  })
  .refine((entry) => !entry.drop || !entry.finding.startsWith("preference-conflict:"), {
    path: ["drop"],
    error: "does not settle a preference conflict. Give 'rule' in its place",
  })
  .refine((entry) => !entry.rule || !entry.finding.startsWith("commitment-conflict:"), {
    path: ["rule"],
    error: "does not settle a clash of commitments. Give 'drop', which may be empty, in its place",
  })
  .refine((entry) => entry.rule !== "deliberate" || entry.value !== undefined, {
    path: ["value"],
    error: "is required for 'deliberate'",
  });

export const resolutionsSchema = z.array(resolution).check(distinctBy((entry) => entry.finding));

export const handoffRequestSchema = z.strictObject({
  identity_block: z.string().nullish(),
  identity_version: z
    .int32()
    .min(1)
    .optional()
    .describe("The version that the log of constraints is about. By default, the one that the session was given."),
  scope_state: z.string(),
  constraint_compliance_log: z
    .array(z.strictObject({ constraint: shortText, result: z.enum(["upheld", "violated"]), evidence: text.nullish() }))
    .check(distinctBy((report) => report.constraint))
    .optional(),
  active_decisions: z.array(text).max(1000).optional(),
  drift_indicators: z.array(text).max(1000).optional(),
});

const activate = z.strictObject({
  type: z.literal("activate"),
  child,
  sponsor: shortText,
  scopes,
  expiresAt: time.nullish(),
  identity: identitySchema.optional(),
  policy: policySchema.optional(),
});

const copy = z.strictObject({
  type: z.literal("copy"),
  parent: id,
  child,
  mode: z.enum(["backup", "replica"]),
  sequencer: shortText.nullish(),
});

export const forkSchema = z.strictObject({
  type: z.literal("fork"),
  parent: id,
  children: z
    .array(branch.extend({ from: id.optional() }))
    .min(2)
    .max(LIMITS.forkChildren),
  rules: forkRulesSchema.optional(),
});

const delegate = z.strictObject({ type: z.literal("delegate"), parent: id, child: branch });

const reset = z.strictObject({
  type: z.literal("reset"),
  parent: id,
  checkpoint: id.nullish(),
  checkpointRef: shortText.nullish(),
  child,
});

const handoff = z.strictObject({ type: z.literal("handoff"), parent: id, child, document: handoffRequestSchema });

export const mergeSchema = z.strictObject({
  type: z.literal("merge"),
  parents: z
    .array(id)
    .min(2)
    .max(LIMITS.mergeParents)
    .check(distinctBy((parent) => parent)),
  child,
  authority: mergeAuthoritySchema.optional(),
  resolutions: resolutionsSchema.optional(),
  alreadyMet: z
    .boolean()
    .optional()
    .describe("A runtime has joined the branches. It cannot be rejected, and needs no `authority`."),
});

const seen = {
  basis: shortText
    .optional()
    .describe("That of the plan that you saw. If the facts have changed, nothing is recorded."),
};

/** An operation as it is posted. The basis is no part of the request that a review or the log keeps. */
export const postedOperationSchema = z
  .discriminatedUnion("type", [
    activate.extend(seen),
    copy.extend(seen),
    forkSchema.extend(seen),
    delegate.extend(seen),
    reset.extend(seen),
    handoff.extend(seen),
    mergeSchema.extend(seen),
  ])
  .meta({ id: "Operation" });

type WithoutBasis<Posted> = Posted extends unknown ? Omit<Posted, "basis"> : never;

export type OperationRequest = WithoutBasis<z.infer<typeof postedOperationSchema>>;
export type RequestOf<T extends Operation> = Extract<OperationRequest, { type: T }>;
export type ChildRequest = z.infer<typeof child>;
export type BranchRequest = z.infer<typeof branch>;
export type ForkRule = z.infer<typeof forkRulesSchema>[number];
export type MergeAuthority = z.infer<typeof mergeAuthoritySchema>;
export type Resolution = z.infer<typeof resolution>;
export type HandoffRequest = z.infer<typeof handoffRequestSchema>;
