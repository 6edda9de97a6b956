import { Readable } from "node:stream";
import { z } from "zod";
import { comparisonSchema, storySchema } from "@/lib/api/schemas/story";
import { id } from "@/lib/contract/schema/primitives";
import { EXPORT_FORMATS, FORMAT_NAMES } from "@/lib/exporters/formats";
import { DIRECTIONS } from "@/lib/layout/geometry";
import { graphSchema } from "@/lib/layout/graph";
import { FOCUS_PATTERN, TRACE_PATTERN } from "@/lib/layout/subject";
import { thumbnailSchema } from "@/lib/layout/thumbnail";
import { RANGES_PATTERN, REACH } from "@/lib/layout/window";
import { getComparison } from "@/lib/service/graph/comparison";
import { exportLineage, type Export } from "@/lib/service/graph/exports";
import { getNames } from "@/lib/service/graph/names";
import { getStory } from "@/lib/service/graph/stories";
import { getThumbnails } from "@/lib/service/graph/thumbnails";
import { getGraph } from "@/lib/service/graph/window";
import { endpoint } from "../frame/endpoint";
import { ndjsonResponse } from "../frame/ndjson";
import { wholeNumber, asOf, queryFlag } from "../frame/paging";

const SUBJECTS = "commitment:<id>, preference:<proposition> or effect:<key>";
const FOCUSES = "ancestors:<id>, descendants:<id> or between:<id>,<id>";

const ids = z
  .string()
  .transform((text) => text.split(","))
  .pipe(z.array(id).max(100));

const scope = z.string().optional().describe("A preference's scope, if not `*`.");

const view = z.object({
  node: id
    .optional()
    .describe(
      "The incarnation to centre on, and to keep out of folds. Unless given, where the trace leads, or the latest.",
    ),
  rank: wholeNumber(0).optional().describe("The depth to centre on instead."),
  open: z
    .string()
    .refine(
      (text) => text === "all" || text === "none" || RANGES_PATTERN.test(text),
      "must be all, none, or ranks such as 3-17,40-40",
    )
    .optional()
    .describe("The runs to leave unfolded: `all`, `none`, or ranges of ranks."),
  asOf,
  trace: z.string().regex(TRACE_PATTERN, `must be ${SUBJECTS}`).optional().describe(`Lights the path of ${SUBJECTS}.`),
  scope,
  focus: z.string().regex(FOCUS_PATTERN, `must be ${FOCUSES}`).optional().describe(`Lights ${FOCUSES}.`),
});

function responseOf({ body }: Export, headers: Record<string, string>): Response {
  if (typeof body === "string" || body instanceof Uint8Array) return new Response(body, { headers });
  if ("events" in body) return ndjsonResponse(body.events, headers);
  return new Response(Readable.toWeb(Readable.from(body, { objectMode: false })) as ReadableStream, { headers });
}

export const graphEndpoints = [
  endpoint({
    method: "GET",
    path: "/lineages/{id}/graph",
    summary: "A window of its graph, laid out",
    access: "signed-in",
    query: view.extend({
      reach: wholeNumber(1, REACH.most).optional().describe("Columns on each side of the centre."),
    }),
    answers: { 200: graphSchema },
    handle: async ({ caller, params, query }) => ({ status: 200, body: await getGraph(caller, params.id, query) }),
  }),
  endpoint({
    method: "GET",
    path: "/lineages/{id}/story",
    summary: "Why a commitment, preference, effect or grant is where it is",
    access: "signed-in",
    query: z.object({
      about: z
        .string()
        .refine((text) => text === "authority" || TRACE_PATTERN.test(text), `must be authority, ${SUBJECTS}`)
        .describe(`authority, ${SUBJECTS}.`),
      scope,
      incarnation: id.optional().describe("Whose manifest it is in. Required for `authority`."),
      asOf,
    }),
    answers: { 200: storySchema },
    handle: async ({ caller, params, query }) => ({ status: 200, body: await getStory(caller, params.id, query) }),
  }),
  endpoint({
    method: "GET",
    path: "/lineages/{id}/comparison",
    summary: "Two manifests, with their common ancestor's",
    access: "signed-in",
    query: z.object({ a: id, b: id, asOf }),
    answers: { 200: comparisonSchema },
    handle: async ({ caller, params, query }) => ({ status: 200, body: await getComparison(caller, params.id, query) }),
  }),
  endpoint({
    method: "GET",
    path: "/lineages/{id}/names",
    summary: "The names of some of its incarnations",
    access: "signed-in",
    query: z.object({
      ids: ids.describe("Up to 100, with commas between."),
      branches: queryFlag.optional().describe("They are branches, each to be named by a live incarnation."),
      asOf,
    }),
    answers: {
      200: z.object({ items: z.array(z.object({ id: z.string(), name: z.string(), incarnationId: z.string() })) }),
    },
    handle: async ({ caller, params, query }) => ({
      status: 200,
      body: { items: await getNames(caller, params.id, query) },
    }),
  }),
  endpoint({
    method: "GET",
    path: "/thumbnails",
    summary: "A sketch of the latest part of each of some lineages",
    access: "signed-in",
    query: z.object({ ids: ids.describe("Up to 100, with commas between.") }),
    answers: { 200: z.object({ items: z.array(thumbnailSchema) }) },
    handle: async ({ caller, query }) => ({ status: 200, body: { items: await getThumbnails(caller, query.ids) } }),
  }),
  endpoint({
    method: "GET",
    path: "/lineages/{id}/export",
    summary: "Export it",
    description:
      "`ndjson` and `prov-json` hold the whole lineage. The others draw the view that the other parameters describe.",
    access: "signed-in",
    query: view.extend({
      format: z.enum(FORMAT_NAMES),
      fans: ids.optional().describe("The parents whose fans are left unfolded, with commas between."),
      direction: z.enum(DIRECTIONS).optional(),
    }),
    answers: { 200: FORMAT_NAMES.map((format) => EXPORT_FORMATS[format].mediaType) },
    async handle({ caller, params, query }) {
      const exported = await exportLineage(caller, params.id, query);
      const { mediaType } = EXPORT_FORMATS[query.format];
      const headers = {
        "content-type": mediaType === "text/plain" ? `${mediaType}; charset=utf-8` : mediaType,
        "content-disposition": `attachment; filename="${exported.fileName}"`,
      };
      return responseOf(exported, headers);
    },
  }),
];
