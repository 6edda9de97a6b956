import { z } from "zod";
import { linkSchema } from "../schema/links";
import { actorSchema, EFFECT_STATUSES, type Actor } from "../schema/manifest";
import type { Policy, PolicyChange } from "../schema/policy";
import { json } from "../schema/primitives";
import { alertSchema, type Answers, askedActSchema, REVIEW_KINDS, type ReviewRequest } from "../schema/reviews";
import { debtSchema, delegationSchema, grantSchema, operationEventSchema } from "./operation-event";

const string = z.string();
const strings = z.array(string);
const optionalText = string.nullable();

/** Parsed when it was sent. It is not held to today's limits again, so that an old log always opens. */
const asSent = <T>(): z.ZodType<T, T> => z.record(string, z.unknown()) as unknown as z.ZodType<T, T>;

const act = { key: string, action: string, target: string, actKey: string, meaning: string };
const by = { incarnationId: string, branch: string };
const receipt = { key: string, attempt: z.int(), receipt: json, refs: strings, mark: string, incarnationId: string };

/** The data of each type of event, in the present format. The reference in the docs is generated from this. */
export const EVENT_SCHEMAS = {
  "lineage.started": z
    .object({
      name: string,
      sponsor: optionalText,
      source: string,
      observed: z.boolean(),
      labels: z.record(string, string),
    })
    .describe("The first event of a lineage's log."),
  "lineage.described": z
    .object({ name: string, source: string, labels: z.record(string, string), dutiesRecorded: z.boolean() })
    .partial()
    .describe("An importer learnt more about a lineage."),
  "lineage.linked": linkSchema.describe("An importer found that it began from another lineage, or another from it."),
  "source.marked": z
    .object({ marks: z.array(z.object({ key: string, incarnationId: string, note: optionalText })) })
    .describe("How far an importer has read, so that the next import adds only what is new."),
  "lineage.archived": z.object({ archived: z.boolean() }).describe("The lineage left the lists, or came back to them."),
  "lineage.joined": z
    .object({ fleetId: string, conversation: optionalText })
    .describe("It became part of a fleet, for good."),
  "project.joined": z
    .object({ id: string, root: string, folder: string })
    .describe("Its sessions worked in this repository or folder. `id` is that project's observed fleet."),
  "session.noted": z
    .object({
      startId: string,
      incarnationId: string,
      asked: string.optional(),
      gitBranches: strings.optional(),
      lastRecordAt: string.optional(),
    })
    .describe("What an import learnt of a session, whose first and latest incarnations these are."),
  "fleet.created": z
    .object({
      id: string,
      name: string,
      sponsor: string,
      source: string,
      observed: z.boolean(),
      scopes: strings,
      conversationUrl: optionalText,
      seed: string,
    })
    .describe("The first event of a fleet's log. Its conversations' ids derive from `seed`."),
  "fleet.ceiling-set": z
    .object({ id: string, version: z.int(), scopes: strings, reason: string })
    .describe("The fleet's scopes from here on. None is a pause."),
  "fleet.described": z
    .object({ id: string, name: string, conversationUrl: optionalText })
    .describe("An admin renamed the fleet, or changed its link."),
  "policy.published": z
    .object({ version: z.int(), fleetVersion: z.int().optional(), policy: asSent<Policy>() })
    .describe("A new version of the policy. With `fleetVersion`, the lineage took it in from its fleet."),
  "identity.revised": z
    .object({
      version: z.int(),
      fleetVersion: z.int().optional(),
      text: string,
      author: string,
      constraints: z.array(z.object({ id: string, text: string, since: z.int() })),
    })
    .describe("A new version of the identity. `since` is the version that gave a constraint its wording."),
  "operation.committed": operationEventSchema.describe("A lifecycle operation, with all that it decided."),
  "incarnation.renamed": z
    .object({ incarnationId: string, name: string })
    .describe("Renaming the root renames the lineage."),
  "incarnation.bound": z
    .object({ incarnationId: string, transcriptId: string })
    .describe("Its transcript id became known."),
  "incarnation.returned": z
    .object({ incarnationId: string, to: string })
    .describe("A delegate reported back to this incarnation of its delegator."),
  "incarnation.retired": z
    .object({
      incarnationId: string,
      reason: string,
      debts: z.array(debtSchema),
      delegations: z.array(delegationSchema),
    })
    .describe("It ended with no child. If its branch ended too, its duties and delegates passed on."),
  "credential.issued": z
    .object({ incarnationId: string, keyId: string })
    .describe("The secret itself is never logged."),
  "preamble.delivered": z
    .object({ incarnationId: string, identityVersion: z.int().nullable(), via: string })
    .describe("A session was given its instructions."),
  "commitment.made": z
    .object({
      ...by,
      id: string,
      creditor: string,
      subject: optionalText,
      terms: string,
      consequential: z.boolean(),
      exclusive: z.boolean(),
      onFork: z.enum(["shared", "service", "prohibited"]).nullable(),
      dueAt: optionalText,
    })
    .describe("A branch promised something."),
  "commitment.moved": z
    .object({ debts: z.array(debtSchema), reviewId: string.optional() })
    .describe("A reviewer gave commitments new debtors."),
  "commitment.settled": z
    .object({
      id: string,
      status: z.enum(["discharged", "violated", "released"]),
      incarnationId: string,
      because: string,
      effectKey: string.optional(),
      reviewId: string.optional(),
    })
    .describe("A commitment ended."),
  "commitment.reopened": debtSchema.describe("The effect that discharged it was corrected, so it is owed again."),
  "preference.asserted": z
    .object({
      ...by,
      topic: string,
      proposition: string,
      scope: string,
      value: json,
      changed: z.boolean(),
      reason: string,
      evidence: optionalText,
    })
    .describe(
      "A branch took a stance. `topic` is a digest of the proposition and scope. `changed` is false if the branch held this value already.",
    ),
  "effect.begun": z
    .object({
      ...by,
      ...act,
      amount: z.object({ value: string, unit: string }).nullable(),
      for: optionalText,
      summary: optionalText,
      attempt: z.int(),
      leaseEndsAt: string,
      sequence: z.int().nullable(),
      discharges: optionalText,
      repeatOf: optionalText,
      compensates: optionalText,
      approvedIn: string.optional(),
    })
    .describe("The gate said `proceed`. `meaning` is a digest that covers the parameters."),
  "effect.confirmed": z
    .object({ ...receipt, evidence: optionalText })
    .describe("A receipt, or a readback of `happened`."),
  "effect.receipt-noted": z
    .object({ ...receipt, ofOtherAttempt: z.literal(true).optional() })
    .describe(
      "A further receipt for an effect that was already confirmed. One of another attempt means that the act happened again.",
    ),
  "effect.absent": z
    .object({ key: string, attempt: z.int(), evidence: string, incarnationId: string })
    .describe("A readback showed that the attempt did not happen."),
  "effect.doubted": z
    .object({ key: string, attempt: z.int(), evidence: string, incarnationId: string })
    .describe("The attempt ended with this in place of a receipt. It stays unconfirmed."),
  "effect.corrected": z
    .object({ key: string, reason: string })
    .describe("An admin found that a confirmed effect did not happen."),
  "effect.recorded": z
    .object({ ...by, ...act, status: z.enum(EFFECT_STATUSES), receipt: json, refs: strings, heirs: strings.optional() })
    .describe("An act that did not pass the gate. `heirs` have taken the place of a branch that had ended by then."),
  "authority.changed": z
    .object({ ...by, change: z.enum(["granted", "narrowed", "revoked"]), grant: grantSchema, reason: optionalText })
    .describe("A branch's grant, as it is from here on."),
  "authority.suspended": z.object({ ...by, reviewId: string }).describe("Replicas proved to be independent authors."),
  "review.opened": z
    .object({
      id: string,
      kind: z.enum(REVIEW_KINDS),
      origin: z.enum(["request", "suspension", "observed"]),
      branches: strings.optional(),
      request: asSent<ReviewRequest>().optional(),
      reclassifiedFrom: z.literal("copy").optional(),
      suggestions: asSent<Answers>().optional(),
      fingerprint: string.optional(),
      requesterKeyId: string.optional(),
      requesterPersonId: string.optional(),
      reason: string.optional(),
      alert: alertSchema.optional(),
      commitments: strings.optional(),
      effects: strings.optional(),
      clash: z.object({ rivals: strings, more: z.boolean() }).optional(),
      act: askedActSchema.extend({ actKey: string, meaning: string, repeats: optionalText }).optional(),
      rule: z.object({ change: asSent<PolicyChange>(), from: string }).optional(),
      shape: string.optional(),
    })
    .describe(
      "Something needs a person. The actor is who asked. `shape` is a digest of its findings and roles. A clash names its rivals, and an act the one that it repeats, only by digests.",
    ),
  "review.assigned": z.object({ id: string, to: actorSchema.nullable() }).describe("Someone has a review, or nobody."),
  "review.commented": z.object({ id: string, text: string }).describe("The actor wrote on a review."),
  "denial.lifted": z
    .object({ id: string, reason: string })
    .describe("The act that this review rejected may be asked for again."),
  "alert.updated": z.object({ id: string, alert: alertSchema }).describe("An open alert took in more of the same."),
  "review.closed": z
    .object({
      id: string,
      status: z.enum(["approved", "rejected", "acknowledged", "obsolete"]),
      reason: string,
      request: asSent<ReviewRequest>().optional(),
      outcome: z
        .object({
          reason: string,
          fates: z.array(z.object({ ref: string, fate: z.enum(["kept", "released", "violated"]) })),
        })
        .optional(),
    })
    .describe(
      "The actor is who decided. An approval has the request as approved, or a clash's `outcome`, and what it did follows.",
    ),
  "data.erased": z
    .object({ reason: string, events: z.array(z.object({ seq: z.int(), remains: json })) })
    .describe("An admin erased earlier events' data. `remains` is each one's data without the text that went."),
};

export type EventType = keyof typeof EVENT_SCHEMAS;
export type EventData<T extends EventType> = z.infer<(typeof EVENT_SCHEMAS)[T]>;

/** An event that has been decided, but has no place in the log yet. */
export type DecidedOf<T extends EventType> = { type: T; data: EventData<T>; actor: Actor; occurredAt?: string };
export type Decided = { [T in EventType]: DecidedOf<T> }[EventType];

export type PlacedOf<T extends EventType> = Required<DecidedOf<T>> & { seq: number };
export type Placed = { [T in EventType]: PlacedOf<T> }[EventType];

export const FORMAT_VERSION = 2;

/** An event as it is stored and exported. The actor's name is in `data`, as `actorName`, so that it can be erased. */
export const eventSchema = z
  .strictObject({
    v: z.int(),
    lineageId: string,
    seq: z.int().min(1),
    type: string,
    at: string,
    occurredAt: string,
    actor: z.strictObject({ kind: actorSchema.shape.kind, id: string }),
    dataDigest: string,
    prev: optionalText,
    hash: string,
    salt: optionalText,
    data: json,
  })
  .meta({ id: "Event" });

export type Event = z.infer<typeof eventSchema>;
