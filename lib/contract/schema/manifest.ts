import { z } from "zod";
import { OPERATIONS } from "./operations";
import { PREFERENCE_RULES } from "./policy";
import { json } from "./primitives";

const optionalText = z.string().nullable();
const texts = z.array(z.string());

export const INCARNATION_STATUSES = ["active", "quarantined", "passive", "superseded", "retired"] as const;
export const COMMITMENT_STATUSES = ["active", "discharged", "violated", "released"] as const;
export const EFFECT_STATUSES = ["unconfirmed", "confirmed", "absent"] as const;

export const actorSchema = z
  .object({
    kind: z.enum(["person", "token", "agent", "policy", "importer", "system"]),
    id: z.string(),
    name: z.string(),
  })
  .meta({ id: "Actor" });

/** The event behind something's present state. */
export const causeSchema = z.object({ seq: z.int(), at: z.string(), by: actorSchema, because: z.string() });

export const commitmentSchema = z
  .object({
    id: z.string(),
    creditor: z.string(),
    subject: optionalText,
    terms: z.string(),
    status: z.enum(COMMITMENT_STATUSES),
    holding: z.enum(["branch", "shared", "service"]),
    debtors: texts,
    madeBy: z.string().describe("The branch that made it."),
    incarnationId: z.string().describe("The incarnation that made it."),
    createdAt: z.string(),
    consequential: z.boolean(),
    exclusive: z.boolean(),
    onFork: z.enum(["shared", "service", "prohibited"]).nullable(),
    dueAt: optionalText,
    undecided: z.boolean(),
    contested: z.boolean().describe("It clashes with an earlier promise in its fleet, and waits for a reviewer."),
    cause: causeSchema.describe("How it was made, last moved, or ended."),
  })
  .meta({ id: "Commitment" });

export const assertionSchema = z.object({
  id: z.string(),
  value: json,
  principal: z.string(),
  incarnationId: z.string(),
  reason: z.string(),
  evidence: optionalText,
  seq: z.int(),
});

export const reconciliationSchema = z.object({ rule: z.enum(PREFERENCE_RULES), by: actorSchema, reason: z.string() });

export const preferenceSchema = z
  .object({
    proposition: z.string(),
    scope: z.string(),
    state: z.enum(["single", "plural"]),
    value: json,
    values: z.array(json).describe("The one value, or all those of a plural preference."),
    assertions: z.array(assertionSchema),
    reconciliation: reconciliationSchema.nullable(),
    cause: causeSchema.describe("The assertion or merge that gave it this value."),
  })
  .meta({ id: "Preference" });

export const effectSchema = z
  .object({
    key: z.string(),
    action: z.string(),
    target: z.string(),
    amount: z.object({ value: z.string(), unit: z.string() }).nullable(),
    for: optionalText,
    summary: optionalText,
    status: z.enum(EFFECT_STATUSES),
    attempt: z.int(),
    otherAttempts: z
      .array(z.int())
      .describe("Attempts that have a receipt too, beside the one that confirmed it. Each counts towards the totals."),
    receipt: json,
    refs: texts,
    doubt: z
      .string()
      .optional()
      .describe("What its latest attempt ended with in place of a receipt, such as an error."),
    ungated: z.boolean(),
    incarnationId: z.string(),
    occurredAt: z.string(),
    leaseEndsAt: optionalText,
    discharges: optionalText,
    repeatOf: optionalText,
    compensates: optionalText,
    approval: z
      .object({ reviewId: z.string(), by: actorSchema, at: z.string() })
      .nullable()
      .describe("Who approved its latest attempt, if that needed a person."),
    cause: causeSchema,
  })
  .meta({ id: "Effect" });

export const authoritySchema = z
  .object({
    grantId: optionalText,
    keyId: optionalText,
    scopes: texts,
    ceiling: texts.nullable().describe("Its fleet's present scopes, which must cover an action too."),
    expiresAt: optionalText,
    status: z.enum(["active", "suspended", "expired", "revoked", "none"]),
    delegators: texts.describe("The live branches that bound a delegate's authority."),
    cause: causeSchema.nullable(),
  })
  .meta({ id: "Authority" });

export const handoffDocumentSchema = z
  .object({
    identity_block: optionalText,
    constraint_compliance_log: z.array(
      z.object({
        constraint: z.string(),
        result: z.enum(["untested", "violated", "upheld"]),
        evidence: optionalText,
        reportedBy: actorSchema.nullable(),
      }),
    ),
    active_decisions: texts,
    scope_state: z.string(),
    drift_indicators: texts,
  })
  .meta({ id: "HandoffDocument" });

export const incarnationSchema = z
  .object({
    id: z.string(),
    lineageId: z.string(),
    name: z.string(),
    transcriptId: optionalText,
    labels: z.record(z.string(), z.string()),
    operation: z.enum(OPERATIONS),
    parents: texts,
    status: z.enum(INCARNATION_STATUSES),
    principal: z.string(),
    role: optionalText,
    checkpoint: optionalText,
    checkpointRef: optionalText,
    inferred: z.boolean(),
    contentDigest: optionalText,
    configDigest: optionalText,
    createdAt: z.string(),
    asked: optionalText.describe("For the first incarnation of an imported session: an excerpt of its first request."),
    lastRecordAt: optionalText.describe("The time of its session's latest record, if an import found it at work."),
    endedAt: optionalText,
    seq: z.int().describe("The event that created it."),
    endedSeq: z.int().nullable(),
    returnedTo: optionalText.describe("If it was a delegate that reported back, its delegator's incarnation then."),
    preamble: z
      .object({ at: z.string(), identityVersion: z.int().nullable() })
      .nullable()
      .describe("The last delivery of its preamble; null if it never received one."),
  })
  .meta({ id: "Incarnation" });

export const manifestSchema = incarnationSchema
  .extend({
    sponsor: optionalText,
    policyVersion: z.int(),
    identityVersion: z.int().nullable(),
    observed: z.boolean(),
    dutiesRecorded: z.boolean().describe("False when the source records no duties: none listed is not none owed."),
    replicas: texts.describe("The live incarnations of its branch."),
    sequencer: optionalText,
    quarantine: z
      .object({ awaiting: texts, reviewId: optionalText })
      .nullable()
      .describe("Why it is quarantined: the keys of effects in doubt, or the review of its suspended branch."),
    authority: authoritySchema,
    commitments: z.array(commitmentSchema),
    preferences: z.array(preferenceSchema),
    effects: z.array(effectSchema),
    handoff: handoffDocumentSchema.nullable(),
  })
  .meta({ id: "Manifest" });

export type Actor = z.infer<typeof actorSchema>;
export type Cause = z.infer<typeof causeSchema>;
export type Commitment = z.infer<typeof commitmentSchema>;
export type Assertion = z.infer<typeof assertionSchema>;
export type Reconciliation = z.infer<typeof reconciliationSchema>;
export type Preference = z.infer<typeof preferenceSchema>;
export type Effect = z.infer<typeof effectSchema>;
export type Authority = z.infer<typeof authoritySchema>;
export type HandoffDocument = z.infer<typeof handoffDocumentSchema>;
export type Incarnation = z.infer<typeof incarnationSchema>;
export type IncarnationStatus = Incarnation["status"];
export type Manifest = z.infer<typeof manifestSchema>;
