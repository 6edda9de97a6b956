import { z } from "zod";
import { identitySchema, policySchema } from "@/lib/contract/schema/policy";
import { identityVersionSchema, policyVersionSchema } from "@/lib/contract/schema/versions";
import { endpoint, type Endpoint } from "@/lib/http/endpoint";
import { pageOf, pageQuery } from "@/lib/http/paging";
import { addIdentity, addPolicy, listIdentities, listPolicies } from "@/lib/service/versions";

const published = z.object({ version: z.int() });

export const versionEndpoints: Endpoint[] = [
  endpoint({
    method: "GET",
    path: "/lineages/{id}/policy",
    summary: "The versions of its policy",
    access: "signed-in",
    query: pageQuery,
    answers: { 200: pageOf(policyVersionSchema) },
    handle: async ({ caller, params, query }) => ({ status: 200, body: await listPolicies(caller, params.id, query) }),
  }),
  endpoint({
    method: "POST",
    path: "/lineages/{id}/policy",
    summary: "Publish a new version of its policy",
    access: "admin",
    body: policySchema,
    answers: { 201: published },
    handle: async ({ caller, params, body, idempotency }) => ({
      status: 201,
      body: await addPolicy(caller, params.id, body, { idempotency }),
    }),
  }),
  endpoint({
    method: "GET",
    path: "/lineages/{id}/identity",
    summary: "The versions of its identity",
    access: "signed-in",
    query: pageQuery,
    answers: { 200: pageOf(identityVersionSchema) },
    handle: async ({ caller, params, query }) => ({
      status: 200,
      body: await listIdentities(caller, params.id, query),
    }),
  }),
  endpoint({
    method: "POST",
    path: "/lineages/{id}/identity",
    summary: "Revise its identity",
    access: "admin",
    body: identitySchema,
    answers: { 201: published },
    handle: async ({ caller, params, body, idempotency }) => ({
      status: 201,
      body: await addIdentity(caller, params.id, body, { idempotency }),
    }),
  }),
];
