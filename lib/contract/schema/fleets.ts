import { z } from "zod";
import { LIMITS } from "../limits";
import { causeSchema } from "./manifest";
import { identitySchema, policySchema } from "./policy";
import { id, labels, scopes, shortText, text } from "./primitives";

export const CONVERSATION_PLACEHOLDER = "{conversation}";

export const conversationKey = z.string().min(1).max(LIMITS.shortText);

const conversationUrl = z
  .url({ protocol: /^https?$/, error: "must be an http or https address" })
  .max(2000)
  .includes(CONVERSATION_PLACEHOLDER, `must have ${CONVERSATION_PLACEHOLDER} where a conversation's key goes`)
  .describe(`The runtime's own page for a conversation, with ${CONVERSATION_PLACEHOLDER} where its key goes.`);

export const newFleetSchema = z.strictObject({
  id,
  name: shortText,
  sponsor: shortText,
  scopes: scopes.describe("The ceiling: the most that any of its conversations may do."),
  policy: policySchema.optional(),
  identity: identitySchema.optional(),
  conversationUrl: conversationUrl.nullish(),
});

export const fleetDescriptionSchema = z.strictObject({
  name: shortText.optional(),
  conversationUrl: conversationUrl.nullish(),
});

export const ceilingSchema = z.strictObject({ scopes: scopes.describe("None pauses the fleet."), reason: text });

export const newConversationSchema = z.strictObject({
  conversation: conversationKey.describe("The runtime's own key, such as a thread id."),
  name: shortText.optional(),
  labels: labels.optional(),
  contentDigest: shortText.nullish(),
  configDigest: shortText.nullish(),
});

export const fleetSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    sponsor: z.string(),
    source: z.string().describe("'api', 'demo', 'drill', or 'import' for a project."),
    observed: z.boolean(),
    archived: z.boolean(),
    scopes: z.array(z.string()).describe("The ceiling. It is empty while the fleet is paused."),
    scopesBeforePause: z.array(z.string()).describe("The last ceiling that was not empty."),
    scopesVersion: z.int(),
    scopesCause: causeSchema,
    policyVersion: z.int(),
    identityVersion: z.int().nullable(),
    conversationUrl: z.string().nullable(),
    createdAt: z.string(),
    lastActivityAt: z.string().describe("In its own log or in any of its lineages."),
    seq: z.int().describe("The latest event of its own log."),
    counts: z.object({ conversations: z.int(), openReviews: z.int(), unconfirmedEffects: z.int() }),
  })
  .meta({ id: "Fleet" });

export type NewFleet = z.infer<typeof newFleetSchema>;
export type FleetDescription = z.infer<typeof fleetDescriptionSchema>;
export type Ceiling = z.infer<typeof ceilingSchema>;
export type NewConversation = z.infer<typeof newConversationSchema>;
export type Fleet = z.infer<typeof fleetSchema>;
