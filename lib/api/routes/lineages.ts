import { lineageSchema } from "@/lib/api/schemas/lineage";
import { conversationKey } from "@/lib/contract/schema/fleets";
import {
  COMMITMENT_STATUSES,
  EFFECT_STATUSES,
  effectSchema,
  INCARNATION_STATUSES,
  incarnationSchema,
} from "@/lib/contract/schema/manifest";
import { id } from "@/lib/contract/schema/primitives";
import {
  archiveLineage,
  getLineage,
  listCommitments,
  listEffects,
  listIncarnations,
  listLineages,
} from "@/lib/service/lineages";
import { z } from "zod";
import { endpoint } from "../frame/endpoint";
import { asOf, countedPageQuery, pageOf, pageQuery, queryFlag } from "../frame/paging";
import { heldCommitmentSchema } from "../schemas/overview";
import { logEndpoints } from "./logs";

const label = z.string().regex(/^[^:]+:/, "must be key:value");
const archived = z.strictObject({ archived: z.boolean() });

export const lineagesEndpoints = [
  endpoint({
    method: "GET",
    path: "/lineages",
    summary: "List lineages",
    access: "signed-in",
    query: pageQuery.extend({
      label: z
        .preprocess((value) => (typeof value === "string" ? [value] : value), z.array(label).max(10))
        .optional()
        .describe("key:value. Repeat it to ask for several."),
      fleet: id.optional(),
      conversation: conversationKey.optional().describe("With `fleet`: the one that has this key."),
      standalone: queryFlag.optional().describe("Keep only those that are in no fleet."),
      source: z.string().optional(),
      unlisted: queryFlag.optional().describe("Include drills and archived lineages."),
      sort: z.enum(["created", "activity"]).optional(),
    }),
    answers: { 200: pageOf(lineageSchema) },
    handle: async ({ caller, query }) => ({ status: 200, body: await listLineages(caller, query) }),
  }),
  endpoint({
    method: "GET",
    path: "/lineages/{id}",
    summary: "A lineage, with its counts",
    access: "signed-in",
    answers: { 200: lineageSchema },
    handle: async ({ caller, params }) => ({ status: 200, body: await getLineage(caller, params.id) }),
  }),
  endpoint({
    method: "GET",
    path: "/lineages/{id}/incarnations",
    summary: "Its incarnations, oldest first",
    access: "signed-in",
    query: countedPageQuery.extend({ status: z.enum(INCARNATION_STATUSES).optional(), asOf }),
    answers: { 200: pageOf(incarnationSchema) },
    handle: async ({ caller, params, query }) => ({
      status: 200,
      body: await listIncarnations(caller, params.id, query),
    }),
  }),
  endpoint({
    method: "GET",
    path: "/lineages/{id}/commitments",
    summary: "Its commitments, oldest first",
    access: "signed-in",
    query: countedPageQuery.extend({ status: z.enum(COMMITMENT_STATUSES).optional(), asOf }),
    answers: { 200: pageOf(heldCommitmentSchema) },
    handle: async ({ caller, params, query }) => ({
      status: 200,
      body: await listCommitments(caller, params.id, query),
    }),
  }),
  endpoint({
    method: "GET",
    path: "/lineages/{id}/effects",
    summary: "Its effects, oldest first",
    access: "signed-in",
    query: countedPageQuery.extend({ status: z.enum(EFFECT_STATUSES).optional(), asOf }),
    answers: { 200: pageOf(effectSchema) },
    handle: async ({ caller, params, query }) => ({ status: 200, body: await listEffects(caller, params.id, query) }),
  }),

  endpoint({
    method: "POST",
    path: "/lineages/{id}/archive",
    summary: "Take it out of the lists and of search, or put it back",
    access: "admin",
    body: archived,
    answers: { 200: archived },
    handle: async ({ caller, params, body, idempotency }) => ({
      status: 200,
      body: await archiveLineage(caller, params.id, body.archived, { idempotency }),
    }),
  }),
  ...logEndpoints({ root: "lineages", readers: "signed-in", logId: (id) => id }),
];
