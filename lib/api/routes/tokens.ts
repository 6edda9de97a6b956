import { z } from "zod";
import { newTokenSchema, tokenSchema } from "@/lib/api/schemas/people";
import { createToken, listTokens, revokeToken } from "@/lib/auth/tokens";
import { endpoint } from "../frame/endpoint";
import { pageOf, pageQuery } from "../frame/paging";

export const tokenEndpoints = [
  endpoint({
    method: "POST",
    path: "/tokens",
    summary: "Make a token, which is shown only once",
    access: "admin",
    storeWide: true,
    body: newTokenSchema,
    answers: { 201: tokenSchema.extend({ token: z.string() }) },
    handle: async ({ caller, body }) => ({ status: 201, body: await createToken(caller, body) }),
  }),
  endpoint({
    method: "GET",
    path: "/tokens",
    summary: "List the tokens",
    access: "admin",
    storeWide: true,
    query: pageQuery.extend({ status: tokenSchema.shape.status.optional() }),
    answers: { 200: pageOf(tokenSchema) },
    handle: async ({ caller, query }) => ({ status: 200, body: await listTokens(caller, query) }),
  }),
  endpoint({
    method: "DELETE",
    path: "/tokens/{id}",
    summary: "Revoke a token, and sign out the browsers that used it",
    access: "admin",
    storeWide: true,
    answers: { 204: null },
    async handle({ caller, params }) {
      await revokeToken(caller, params.id);
      return { status: 204 };
    },
  }),
];
