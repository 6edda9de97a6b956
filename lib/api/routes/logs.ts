import {
  erasurePreviewSchema,
  erasureRequestSchema,
  erasureSchema,
  erasureScopeSchema,
  verificationSchema,
} from "@/lib/contract/schema/audit";
import { identitySchema, policySchema } from "@/lib/contract/schema/policy";
import { identityVersionSchema, policyVersionSchema } from "@/lib/contract/schema/versions";
import { eraseData } from "@/lib/service/audit/erase";
import { previewErasure } from "@/lib/service/audit/erasure-preview";
import { verifyLineage } from "@/lib/service/audit/verify";
import { listEvents } from "@/lib/service/lineages";
import { addIdentity, addPolicy, listIdentities, listPolicies } from "@/lib/service/versions";
import { z } from "zod";
import { endpoint } from "../frame/endpoint";
import { asOf, countedPageQuery, pageOf, pageQuery, queryFlag, wholeNumber } from "../frame/paging";
import { listedEventSchema } from "../schemas/events";

export const publishedSchema = z.object({ version: z.int() });

type Owner = { root: "lineages" | "fleets"; readers: "signed-in" | "viewer"; logId: (id: string) => string };

/** The routes that a lineage and a fleet both have, since each has a log, a policy and an identity. */
export const logEndpoints = ({ root, readers, logId }: Owner) =>
  [
    endpoint({
      method: "GET",
      path: `/${root}/{id}/events`,
      summary: "Its log, oldest first",
      access: readers,
      query: countedPageQuery.extend({
        type: z.string().optional(),
        asOf,
        remains: queryFlag.optional().describe("Give each erased event what its erasure kept."),
      }),
      answers: { 200: pageOf(listedEventSchema) },
      handle: async ({ caller, params, query }) => ({
        status: 200,
        body: await listEvents(caller, logId(params.id), query),
      }),
    }),
    endpoint({
      method: "GET",
      path: `/${root}/{id}/verification`,
      summary: "Check its whole hash chain now",
      access: readers,
      answers: { 200: verificationSchema },
      handle: async ({ caller, params }) => ({ status: 200, body: await verifyLineage(caller, logId(params.id)) }),
    }),
    endpoint({
      method: "POST",
      path: `/${root}/{id}/erasures`,
      summary: "Erase some events' text, a text or a creditor, for good",
      access: "admin",
      body: erasureRequestSchema,
      answers: { 200: erasureSchema },
      handle: async ({ caller, params, body }) => ({
        status: 200,
        body: await eraseData(caller, logId(params.id), body),
      }),
    }),
    endpoint({
      method: "POST",
      path: `/${root}/{id}/erasures/preview`,
      summary: "Each field that an erasure would change",
      access: "admin",
      query: z.object({ skip: wholeNumber(0).optional() }),
      body: erasureScopeSchema,
      answers: { 200: erasurePreviewSchema },
      handle: async ({ caller, params, query, body }) => ({
        status: 200,
        body: await previewErasure(caller, logId(params.id), body, query.skip),
      }),
    }),
    endpoint({
      method: "GET",
      path: `/${root}/{id}/policy`,
      summary: "The versions of its policy",
      access: readers,
      query: pageQuery,
      answers: { 200: pageOf(policyVersionSchema) },
      handle: async ({ caller, params, query }) => ({
        status: 200,
        body: await listPolicies(caller, logId(params.id), query),
      }),
    }),
    endpoint({
      method: "POST",
      path: `/${root}/{id}/policy`,
      summary: "Publish a new version of its policy",
      access: "admin",
      body: policySchema,
      answers: { 201: publishedSchema },
      handle: async ({ caller, params, body, idempotency }) => ({
        status: 201,
        body: await addPolicy(caller, logId(params.id), body, { idempotency }),
      }),
    }),
    endpoint({
      method: "GET",
      path: `/${root}/{id}/identity`,
      summary: "The versions of its identity",
      access: readers,
      query: pageQuery,
      answers: { 200: pageOf(identityVersionSchema) },
      handle: async ({ caller, params, query }) => ({
        status: 200,
        body: await listIdentities(caller, logId(params.id), query),
      }),
    }),
    endpoint({
      method: "POST",
      path: `/${root}/{id}/identity`,
      summary: "Revise its identity",
      access: "admin",
      body: identitySchema,
      answers: { 201: publishedSchema },
      handle: async ({ caller, params, body, idempotency }) => ({
        status: 201,
        body: await addIdentity(caller, logId(params.id), body, { idempotency }),
      }),
    }),
  ] as const;
