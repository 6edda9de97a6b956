import { z } from "zod";
import { blameSchema, commitSha } from "@/lib/api/schemas/commits";
import { parse } from "@/lib/contract/parse";
import { id, time } from "@/lib/contract/schema/primitives";
import { blame } from "@/lib/service/commits";
import { endpoint } from "../frame/endpoint";

export const commitsEndpoints = [
  endpoint({
    method: "GET",
    path: "/commits/{sha}",
    summary: "The incarnations that made a commit, with their duties and decisions",
    description: "A SHA needs 7 digits. A commit that is not on record has no authors, unless `transcript` finds one.",
    access: "signed-in",
    query: z.object({
      transcript: z
        .union([id, z.array(id).max(50)])
        .optional()
        .describe("A transcript id from the commit's trailers. It may be repeated."),
      at: time.optional().describe("When the commit was written, to choose among a transcript's incarnations."),
    }),
    answers: { 200: blameSchema },
    async handle({ caller, params, query: { transcript = [], at } }) {
      const { sha } = parse(z.object({ sha: commitSha }), params, "The path");
      return { status: 200, body: await blame(caller, sha, { transcriptIds: [transcript].flat(), at }) };
    },
  }),
];
