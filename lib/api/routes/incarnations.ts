import { z } from "zod";
import { originSchema } from "@/lib/api/schemas/origin";
import { commandAnswerSchema } from "@/lib/contract/schema/command-answers";
import { commandSchema } from "@/lib/contract/schema/commands";
import { manifestSchema } from "@/lib/contract/schema/manifest";
import { id } from "@/lib/contract/schema/primitives";
import { sendCommand } from "@/lib/service/commands";
import { getWorkDone, listActsOf } from "@/lib/service/graph/acts";
import { getManifest, getOrigin, getPreamble } from "@/lib/service/manifests";
import { endpoint } from "../frame/endpoint";
import { pageQuery, asOf, queryFlag } from "../frame/paging";
import { actsPageSchema, workDoneSchema } from "../schemas/story";

const atLeast = (least: number): z.ZodType<number> =>
  z.coerce
    .number()
    .int()
    .min(least)
    .max(2 ** 31 - 1);

export const incarnationsEndpoints = [
  endpoint({
    method: "GET",
    path: "/incarnations/{id}",
    summary: "An incarnation's manifest",
    access: "signed-in",
    query: z.object({ asOf: atLeast(1).optional().describe("As it was just after this event of the log.") }),
    answers: { 200: manifestSchema },
    handle: async ({ caller, params, query }) => ({
      status: 200,
      body: await getManifest(caller, params.id, query.asOf),
    }),
  }),
  endpoint({
    method: "GET",
    path: "/incarnations/{id}/origin",
    summary: "The facts and continuities of the operation that made it",
    access: "signed-in",
    answers: { 200: originSchema },
    handle: async ({ caller, params }) => ({ status: 200, body: await getOrigin(caller, params.id) }),
  }),
  endpoint({
    method: "GET",
    path: "/incarnations/{id}/effects",
    summary: "Every effect behind it, of which its manifest has the newest",
    access: "signed-in",
    query: pageQuery.extend({
      whose: z.enum(["own", "inherited"]).optional(),
      without: id.optional().describe("Leave out those that are behind this incarnation too."),
      buildsAndTests: queryFlag.optional().describe("Keep only the commands that build or test, or only the rest."),
      asOf,
    }),
    answers: { 200: actsPageSchema },
    handle: async ({ caller, params, query }) => ({ status: 200, body: await listActsOf(caller, params.id, query) }),
  }),
  endpoint({
    method: "GET",
    path: "/incarnations/{id}/work",
    summary: "The commits, pushes, pull requests, merges and files that its own effects came to",
    access: "signed-in",
    query: z.object({ asOf }),
    answers: { 200: workDoneSchema },
    handle: async ({ caller, params, query }) => ({
      status: 200,
      body: await getWorkDone(caller, params.id, query.asOf),
    }),
  }),
  endpoint({
    method: "GET",
    path: "/incarnations/{id}/preamble",
    summary: "The text to put before its system prompt",
    description: "When a live agent fetches its own, the delivery is recorded.",
    access: "signed-in",
    query: z.object({ maxLength: atLeast(1000).optional().describe("Lists are cut to fit. The identity never is.") }),
    answers: { 200: "text/markdown" },
    async handle({ caller, params, query }) {
      const preamble = await getPreamble(caller, params.id, query.maxLength);
      return new Response(preamble, { headers: { "content-type": "text/markdown; charset=utf-8" } });
    },
  }),
  endpoint({
    method: "POST",
    path: "/incarnations/{id}/commands",
    summary: "Promise, prefer, pass the gate, change authority, rename or retire",
    access: "signed-in",
    body: commandSchema,
    answers: { 200: commandAnswerSchema },
    handle: async ({ caller, params, body, idempotency }) => ({
      status: 200,
      body: await sendCommand(caller, params.id, body, { idempotency }),
    }),
  }),
];
