import { z } from "zod";
import { id, shortText } from "@/lib/contract/schema/primitives";
import { listStatement } from "@/lib/service/fleets/activity";
import { listRefusals, summariseRefusals } from "@/lib/service/refusals";
import { listFormat, pageOrCsv } from "../frame/csv";
import { endpoint } from "../frame/endpoint";
import { countedPageQuery, pageOf, wholeNumber } from "../frame/paging";
import { REFUSAL_COLUMNS, STATEMENT_COLUMNS } from "./csv-columns";
import { activitySchema } from "../schemas/fleet-views";
import { listedRefusalSchema, refusalSummarySchema } from "../schemas/limits";

const where = { fleet: id.optional(), lineage: z.string().optional() };

export const statementEndpoints = [
  endpoint({
    method: "GET",
    path: "/statement",
    summary: "Each promise to a creditor, and each act for them or that discharges one, oldest first",
    access: "signed-in",
    query: countedPageQuery.extend({ creditor: shortText, ...where, format: listFormat }),
    answers: { 200: pageOf(activitySchema) },
    handle: ({ caller, query: { creditor, fleet, lineage, ...asked } }) =>
      pageOrCsv(
        {
          name: "statement",
          columns: STATEMENT_COLUMNS,
          list: (page) => listStatement(caller, { creditor, fleet, lineage, ...page }),
        },
        asked,
      ),
  }),
  endpoint({
    method: "GET",
    path: "/refusals",
    summary: "What the gate has refused, by the time of the latest refusal",
    description: "A refusal that opens a review is not here. A lineage keeps its newest 1,000 rows.",
    access: "signed-in",
    query: countedPageQuery.extend({ ...where, code: shortText.optional(), format: listFormat }),
    answers: { 200: pageOf(listedRefusalSchema) },
    handle: ({ caller, query: { fleet, lineage, code, ...asked } }) =>
      pageOrCsv(
        {
          name: "refusals",
          columns: REFUSAL_COLUMNS,
          list: (page) => listRefusals(caller, { fleet, lineage, code, ...page }),
        },
        asked,
      ),
  }),
  endpoint({
    method: "GET",
    path: "/refusals/summary",
    summary: "How many acts the gate stopped on each day, and what they came to",
    access: "signed-in",
    query: z.object({ ...where, days: wholeNumber(1, 366).default(30) }),
    answers: { 200: refusalSummarySchema },
    handle: async ({ caller, query }) => ({ status: 200, body: await summariseRefusals(caller, query) }),
  }),
];
