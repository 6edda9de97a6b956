import { z } from "zod";
import {
  effectStateSchema,
  noticesStatusSchema,
  sessionComplianceSchema,
  webhookStatusSchema,
} from "@/lib/api/schemas/connect";
import { incarnationSchema } from "@/lib/contract/schema/manifest";
import { shortText } from "@/lib/contract/schema/primitives";
import { channelStatus, noticesStatus } from "@/lib/integrations/notices/status";
import { listCompliance } from "@/lib/service/compliance";
import { getCurrent, getEffectState } from "@/lib/service/live-state";
import { endpoint } from "../frame/endpoint";
import { pageOf, pageQuery } from "../frame/paging";

export const connectEndpoints = [
  endpoint({
    method: "GET",
    path: "/incarnations/{id}/current",
    summary: "The live incarnation in its place, after any resets and handoffs",
    access: "signed-in",
    answers: { 200: incarnationSchema },
    handle: async ({ caller, params }) => ({ status: 200, body: await getCurrent(caller, params.id) }),
  }),
  endpoint({
    method: "GET",
    path: "/incarnations/{id}/effect",
    summary: "One of its lineage's effects, and what is left of its lease",
    access: "signed-in",
    query: z.object({ key: shortText }),
    answers: { 200: effectStateSchema },
    handle: async ({ caller, params, query }) => ({
      status: 200,
      body: await getEffectState(caller, params.id, query.key),
    }),
  }),
  endpoint({
    method: "GET",
    path: "/lineages/{id}/compliance",
    summary: "Each session's results for the identity's constraints, and the preamble that it received",
    access: "signed-in",
    query: pageQuery,
    answers: { 200: pageOf(sessionComplianceSchema) },
    handle: async ({ caller, params, query }) => ({
      status: 200,
      body: await listCompliance(caller, params.id, query),
    }),
  }),
  endpoint({
    method: "GET",
    path: "/webhook",
    summary: "Whether the webhook is set up, and getting through",
    access: "viewer",
    storeWide: true,
    answers: { 200: webhookStatusSchema },
    handle: async () => ({ status: 200, body: await channelStatus("webhook") }),
  }),
  endpoint({
    method: "GET",
    path: "/notices",
    summary: "The same for the webhook, Slack and mail, with what each announces",
    access: "viewer",
    storeWide: true,
    answers: { 200: noticesStatusSchema },
    handle: async () => ({ status: 200, body: await noticesStatus() }),
  }),
];
