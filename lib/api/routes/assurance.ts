import { z } from "zod";
import { analyse } from "@/lib/contract/analyser/analyse";
import { analysisSchema, transitionSchema } from "@/lib/contract/analyser/schema";
import { policySchema } from "@/lib/contract/schema/policy";
import { policyPreviewSchema } from "@/lib/contract/schema/policy-preview";
import { runDrills } from "@/lib/drills/run-drills";
import { drillRequestSchema, drillResultSchema } from "@/lib/drills/schema";
import { getPolicyPreview } from "@/lib/service/policy-preview";
import { endpoint } from "../frame/endpoint";

export const assuranceEndpoints = [
  endpoint({
    method: "POST",
    path: "/analyse",
    summary: "Audit a transition from its document alone",
    access: "viewer",
    body: transitionSchema,
    answers: { 200: analysisSchema },
    handle: ({ body }) => ({ status: 200, body: analyse(body) }),
  }),
  endpoint({
    method: "POST",
    path: "/drills",
    summary: "Run the drills, each in a scratch lineage",
    access: "operator",
    body: drillRequestSchema,
    answers: { 200: z.array(drillResultSchema) },
    handle: async ({ caller, body }) => ({ status: 200, body: await runDrills(caller, body.policy) }),
  }),
  endpoint({
    method: "POST",
    path: "/lineages/{id}/policy/preview",
    summary: "What a draft policy would decide for the live branches. Nothing is recorded",
    access: "viewer",
    body: policySchema,
    answers: { 200: policyPreviewSchema },
    handle: async ({ caller, params, body }) => ({
      status: 200,
      body: await getPolicyPreview(caller, params.id, body),
    }),
  }),
];
