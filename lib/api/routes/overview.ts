import {
  ATTENTION_LIMIT,
  lineageFiltersSchema,
  listedCommitmentSchema,
  listedEffectSchema,
  overviewSchema,
} from "@/lib/api/schemas/overview";
import { COMMITMENT_STATUSES, EFFECT_STATUSES } from "@/lib/contract/schema/manifest";
import { action, id, shortText, text } from "@/lib/contract/schema/primitives";
import { listAllCommitments } from "@/lib/service/commitment-list";
import { listAllEffects } from "@/lib/service/effect-list";
import { getLineageFilters, getOverview } from "@/lib/service/overview";
import { z } from "zod";
import { listFormat, pageOrCsv } from "../frame/csv";
import { endpoint } from "../frame/endpoint";
import { countedPageQuery, pageOf, pageQuery, queryFlag } from "../frame/paging";
import { COMMITMENT_COLUMNS, EFFECT_COLUMNS } from "./csv-columns";

export const overviewEndpoints = [
  endpoint({
    method: "GET",
    path: "/overview",
    summary: "What needs a person, across lineages",
    access: "viewer",
    query: z.object({
      limit: z.coerce.number().int().min(1).max(ATTENTION_LIMIT).default(5).describe("How many of each kind to list."),
      fleet: id.optional(),
    }),
    answers: { 200: overviewSchema },
    handle: async ({ caller, query }) => ({ status: 200, body: await getOverview(caller, query.limit, query.fleet) }),
  }),
  endpoint({
    method: "GET",
    path: "/overview/filters",
    summary: "The labels and sources in use, up to 100 of each",
    access: "viewer",
    answers: { 200: lineageFiltersSchema },
    handle: async ({ caller }) => ({ status: 200, body: await getLineageFilters(caller) }),
  }),
  endpoint({
    method: "GET",
    path: "/commitments",
    summary: "List commitments across lineages, by creditor",
    access: "signed-in",
    query: countedPageQuery.extend({
      lineage: z.string().optional(),
      fleet: id.optional(),
      status: z.enum(COMMITMENT_STATUSES).optional(),
      creditor: shortText.optional(),
      q: shortText.optional().describe("Part of a creditor's name."),
      overdue: queryFlag.optional().describe("Keep only the active ones whose time has passed."),
      format: listFormat,
    }),
    answers: { 200: pageOf(listedCommitmentSchema) },
    handle: ({ caller, query: { format, ...query } }) =>
      pageOrCsv(
        {
          name: "promises",
          columns: COMMITMENT_COLUMNS,
          list: (page) => listAllCommitments(caller, { ...query, total: false, ...page }),
        },
        { ...query, format },
      ),
  }),
  endpoint({
    method: "GET",
    path: "/effects",
    summary: "List effects across lineages, oldest first",
    access: "signed-in",
    query: pageQuery.extend({
      fleet: id.optional(),
      lineage: z.string().optional(),
      status: z.enum(EFFECT_STATUSES).optional(),
      action: action.optional(),
      target: text.optional(),
      for: shortText.optional(),
      format: listFormat,
    }),
    answers: { 200: pageOf(listedEffectSchema) },
    handle: ({ caller, query: { format, ...query } }) =>
      pageOrCsv(
        { name: "acts", columns: EFFECT_COLUMNS, list: (page) => listAllEffects(caller, { ...query, ...page }) },
        { ...query, format },
      ),
  }),
];
