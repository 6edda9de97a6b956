import { z } from "zod";
import { activitySchema, fleetMapSchema } from "@/lib/api/schemas/fleet-views";
import {
  newFleetSchema,
  fleetSchema,
  fleetDescriptionSchema,
  ceilingSchema,
  newConversationSchema,
} from "@/lib/contract/schema/fleets";
import { policySchema } from "@/lib/contract/schema/policy";
import { policyPreviewSchema } from "@/lib/contract/schema/policy-preview";
import { id, text } from "@/lib/contract/schema/primitives";
import { fleetLogId } from "@/lib/contract/state/kinds";
import { exportFileName } from "@/lib/exporters/formats";
import { listActivity, getFleetMap } from "@/lib/service/fleets/activity";
import { makeFleet, listFleets, getFleet, changeFleet, changeCeiling } from "@/lib/service/fleets/fleets";
import { findOrOpenConversation, addToFleet } from "@/lib/service/fleets/members";
import { streamEvents } from "@/lib/service/lineages";
import { getFleetPolicyPreview } from "@/lib/service/policy-preview";
import { endpoint } from "../frame/endpoint";
import { NDJSON, ndjsonResponse } from "../frame/ndjson";
import { pageOf, pageQuery, queryFlag } from "../frame/paging";
import { publishedSchema, logEndpoints } from "./logs";

const opened = z.object({ lineageId: z.string() });

export const fleetsEndpoints = [
  endpoint({
    method: "POST",
    path: "/fleets",
    summary: "Make a fleet",
    access: "admin",
    storeWide: true,
    body: newFleetSchema,
    answers: { 201: fleetSchema },
    handle: async ({ caller, body, idempotency }) => ({
      status: 201,
      body: await makeFleet(caller, body, { idempotency }),
    }),
  }),
  endpoint({
    method: "GET",
    path: "/fleets",
    summary: "List fleets, by id",
    access: "viewer",
    query: pageQuery.extend({
      observed: queryFlag.optional().describe("Only projects, or only the fleets that govern."),
    }),
    answers: { 200: pageOf(fleetSchema) },
    handle: async ({ caller, query }) => ({ status: 200, body: await listFleets(caller, query) }),
  }),
  endpoint({
    method: "GET",
    path: "/fleets/{id}",
    summary: "A fleet, with its counts",
    access: "viewer",
    answers: { 200: fleetSchema },
    handle: async ({ caller, params }) => ({ status: 200, body: await getFleet(caller, params.id) }),
  }),
  endpoint({
    method: "PATCH",
    path: "/fleets/{id}",
    summary: "Rename it, or change its link to the runtime",
    access: "admin",
    body: fleetDescriptionSchema,
    answers: { 200: fleetSchema },
    handle: async ({ caller, params, body }) => ({ status: 200, body: await changeFleet(caller, params.id, body) }),
  }),
  endpoint({
    method: "POST",
    path: "/fleets/{id}/scopes",
    summary: "Set its ceiling. An empty one pauses it",
    access: "admin",
    body: ceilingSchema,
    answers: { 201: publishedSchema },
    handle: async ({ caller, params, body, idempotency }) => ({
      status: 201,
      body: await changeCeiling(caller, params.id, body, { idempotency }),
    }),
  }),
  endpoint({
    method: "POST",
    path: "/fleets/{id}/conversations",
    summary: "The lineage of a conversation, which is started if need be",
    description: "Answers 201 if it is new. The name, labels and digests count only then.",
    access: "operator",
    body: newConversationSchema,
    answers: { 200: opened, 201: opened },
    async handle({ caller, params, body }) {
      const { lineageId, isNew } = await findOrOpenConversation(caller, params.id, body);
      return isNew ? { status: 201, body: { lineageId } } : { status: 200, body: { lineageId } };
    },
  }),
  endpoint({
    method: "POST",
    path: "/fleets/{id}/lineages",
    summary: "Add a lineage for good, with its past acts and promises",
    access: "admin",
    body: z.strictObject({ lineage: id }),
    answers: { 200: opened },
    handle: async ({ caller, params, body }) => ({
      status: 200,
      body: await addToFleet(caller, params.id, body.lineage),
    }),
  }),
  endpoint({
    method: "GET",
    path: "/fleets/{id}/activity",
    summary: "Its acts and promises with one target, subject or creditor, oldest first",
    access: "viewer",
    query: pageQuery.extend({ about: text }),
    answers: { 200: pageOf(activitySchema) },
    handle: async ({ caller, params, query }) => ({ status: 200, body: await listActivity(caller, params.id, query) }),
  }),
  endpoint({
    method: "GET",
    path: "/fleets/{id}/map",
    summary: "Its latest conversations and those that they meet, with their acts and promises",
    access: "viewer",
    query: z.object({ about: text.optional().describe("Only what has this target, subject or creditor.") }),
    answers: { 200: fleetMapSchema },
    handle: async ({ caller, params, query }) => ({
      status: 200,
      body: await getFleetMap(caller, params.id, query.about),
    }),
  }),
  endpoint({
    method: "POST",
    path: "/fleets/{id}/policy/preview",
    summary: "What a draft policy would decide for some of its conversations. Nothing is recorded",
    access: "viewer",
    body: policySchema,
    answers: { 200: policyPreviewSchema },
    handle: async ({ caller, params, body }) => ({
      status: 200,
      body: await getFleetPolicyPreview(caller, params.id, body),
    }),
  }),
  endpoint({
    method: "GET",
    path: "/fleets/{id}/export",
    summary: "Export its own log",
    access: "viewer",
    query: z.object({ format: z.literal("ndjson").optional() }),
    answers: { 200: NDJSON },
    async handle({ caller, params }) {
      const events = await streamEvents(caller, fleetLogId(params.id));
      return ndjsonResponse(events, {
        "content-disposition": `attachment; filename="${exportFileName(params.id, "ndjson")}"`,
      });
    },
  }),
  ...logEndpoints({ root: "fleets", readers: "viewer", logId: fleetLogId }),
];
