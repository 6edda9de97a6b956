import { z } from "zod";
import { searchHitSchema } from "@/lib/api/schemas/search";
import { text, id } from "@/lib/contract/schema/primitives";
import { search } from "@/lib/service/search";
import { endpoint } from "../frame/endpoint";
import { pageOf, pageQuery } from "../frame/paging";

export const searchEndpoints = [
  endpoint({
    method: "GET",
    path: "/search",
    summary: "Find by id, transcript id, name, creditor, subject, effect key or commit",
    description:
      "It matches the start of an id, key or ref, or of any word of a name, creditor or subject. A SHA needs 7 digits.",
    access: "signed-in",
    query: pageQuery.extend({ q: text.max(2000), lineage: z.string().optional(), fleet: id.optional() }),
    answers: { 200: pageOf(searchHitSchema) },
    handle: async ({ caller, query }) => ({ status: 200, body: await search(caller, query) }),
  }),
];
