import { z } from "zod";
import { id, shortText, text } from "@/lib/contract/schema/primitives";
import {
  decisionAnswerSchema,
  decisionSchema,
  REVIEW_KINDS,
  REVIEW_STATUSES,
  reviewSchema,
  reviewSummarySchema,
} from "@/lib/contract/schema/reviews";
import { listEffectsOfReview } from "@/lib/service/effect-list";
import { listReviews, listReviewsInFull, sizesOfGroups, tallyReviews } from "@/lib/service/review-list";
import { decide, getReview, withdraw } from "@/lib/service/reviews";
import { endpoint } from "../frame/endpoint";
import { pageOf, pageQuery, queryFlag } from "../frame/paging";
import { GROUP_COUNT_LIMIT } from "../schemas/desk";
import { listedEffectSchema } from "../schemas/overview";
import { briefFork, withPlan } from "./plan-answer";

const filter = {
  lineage: z.string().optional(),
  fleet: id.optional(),
  status: z.enum(REVIEW_STATUSES).optional(),
  kind: z.enum(REVIEW_KINDS).optional(),
  group: id.optional(),
  quiet: queryFlag
    .optional()
    .describe("Only those of imported lineages with no record for 24 hours, or only the others."),
  assignee: shortText.optional().describe("A reviewer's id, `me` or `nobody`."),
};

export const reviewsEndpoints = [
  endpoint({
    method: "GET",
    path: "/reviews",
    summary: "List reviews, oldest first",
    access: "signed-in",
    query: pageQuery.extend({
      ...filter,
      finding: z.string().optional().describe("The code of a finding, or of an alert."),
      brief: queryFlag.optional().describe("Leave out `request`, `suggestions` and `plan`, which is much quicker."),
    }),
    answers: {
      200: pageOf(z.union([reviewSchema, reviewSummarySchema])).extend({
        groups: z
          .record(z.string(), z.int())
          .describe(`How many reviews are open in each of these reviews' groups, up to ${GROUP_COUNT_LIMIT}.`),
      }),
    },
    async handle({ caller, query: { brief, ...query } }) {
      const page = await (brief ? listReviews : listReviewsInFull)(caller, query);
      const groups = await sizesOfGroups(
        caller,
        page.items.flatMap(({ group }) => group ?? []),
      );
      return { status: 200, body: { ...page, groups } };
    },
  }),
  endpoint({
    method: "GET",
    path: "/reviews/count",
    summary: "Count reviews, up to 1,000",
    access: "signed-in",
    query: z.object(filter),
    answers: { 200: z.object({ count: z.int(), more: z.boolean() }) },
    handle: async ({ caller, query }) => ({ status: 200, body: await tallyReviews(caller, query) }),
  }),
  endpoint({
    method: "GET",
    path: "/reviews/{id}",
    summary: "A review, with its plan as it stands now or stood at the decision",
    access: "signed-in",
    query: z.object({ brief: briefFork }),
    answers: { 200: reviewSchema },
    handle: async ({ caller, params, query }) => withPlan(200, await getReview(caller, params.id), query.brief),
  }),
  endpoint({
    method: "GET",
    path: "/reviews/{id}/effects",
    summary: "The effects that an alert is about",
    access: "signed-in",
    answers: { 200: z.object({ items: z.array(listedEffectSchema) }) },
    handle: async ({ caller, params }) => ({
      status: 200,
      body: { items: await listEffectsOfReview(caller, params.id) },
    }),
  }),
  endpoint({
    method: "POST",
    path: "/reviews/{id}/decision",
    summary: "Approve, reject or acknowledge",
    description:
      "It takes a reviewer. A dry run is open to viewers, and gives the plan even if it is blocked or stale.",
    access: "viewer",
    query: z.object({ dryRun: queryFlag.optional(), brief: briefFork }),
    body: decisionSchema,
    answers: { 200: decisionAnswerSchema },
    handle: async ({ caller, params, query: { dryRun, brief }, body, idempotency }) =>
      withPlan(200, await decide(caller, params.id, body, { dryRun, idempotency }), brief),
  }),
  endpoint({
    method: "POST",
    path: "/reviews/{id}/withdrawal",
    summary: "Take back a fork, merge or act that is no longer wanted",
    description: "An open review turns obsolete. Any other stays as it is.",
    access: "operator",
    body: z.strictObject({ reason: text }),
    answers: { 200: decisionAnswerSchema.pick({ status: true }) },
    handle: async ({ caller, params, body }) => ({ status: 200, body: await withdraw(caller, params.id, body.reason) }),
  }),
];
