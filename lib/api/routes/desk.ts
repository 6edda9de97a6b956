import { z } from "zod";
import { liftDenial } from "@/lib/contract/acts/approvals";
import { commentOnReview } from "@/lib/contract/reviews/desk";
import { actorSchema } from "@/lib/contract/schema/manifest";
import { policyChangeSchema } from "@/lib/contract/schema/policy";
import { text } from "@/lib/contract/schema/primitives";
import { commentSchema, reviewSchema } from "@/lib/contract/schema/reviews";
import { findAlike } from "@/lib/service/desk/alike";
import { propose, suggestRule, tryRule } from "@/lib/service/desk/rules";
import { assign, listComments, listReviewers, othersPresent, writeToReview } from "@/lib/service/desk/team";
import { endpoint } from "../frame/endpoint";
import { alikeSchema, assignmentSchema, ruleTrialSchema } from "../schemas/desk";

export const deskEndpoints = [
  endpoint({
    method: "GET",
    path: "/reviewers",
    summary: "The people to whom a review can be assigned, by name",
    access: "reviewer",
    answers: { 200: z.object({ items: z.array(actorSchema.pick({ id: true, name: true })) }) },
    handle: async () => ({ status: 200, body: { items: await listReviewers() } }),
  }),
  endpoint({
    method: "POST",
    path: "/reviews/{id}/assignment",
    summary: "Take a review, give it to someone, or put it back",
    description: "It stops nobody else from deciding it.",
    access: "reviewer",
    body: assignmentSchema,
    answers: { 200: reviewSchema },
    handle: async ({ caller, params, body }) => ({ status: 200, body: await assign(caller, params.id, body) }),
  }),
  endpoint({
    method: "GET",
    path: "/reviews/{id}/comments",
    summary: "A review's comments, oldest first",
    access: "viewer",
    answers: { 200: z.object({ items: z.array(commentSchema) }) },
    handle: async ({ caller, params }) => ({ status: 200, body: { items: await listComments(caller, params.id) } }),
  }),
  endpoint({
    method: "POST",
    path: "/reviews/{id}/comments",
    summary: "Comment on a review",
    description: "It goes into the lineage's log, which that lineage's agents can read.",
    access: "reviewer",
    body: z.strictObject({ text: text.max(5000) }),
    answers: { 201: reviewSchema },
    handle: async ({ caller, params: { id }, body, idempotency }) => ({
      status: 201,
      body: await writeToReview(caller, id, { idempotency }, (facts, context) =>
        commentOnReview(id, body.text, facts, context),
      ),
    }),
  }),
  endpoint({
    method: "POST",
    path: "/reviews/{id}/presence",
    summary: "Say that you have a review open, and hear who else has",
    description: "It counts for 25 seconds.",
    access: "viewer",
    answers: { 200: z.object({ others: z.array(z.string()) }) },
    handle: async ({ caller, params }) => ({ status: 200, body: { others: await othersPresent(caller, params.id) } }),
  }),
  endpoint({
    method: "POST",
    path: "/reviews/{id}/lift",
    summary: "Let an act that this review rejected be asked for again",
    access: "reviewer",
    body: z.strictObject({ reason: text }),
    answers: { 200: reviewSchema },
    handle: async ({ caller, params: { id }, body }) => ({
      status: 200,
      body: await writeToReview(caller, id, {}, (facts, context) => liftDenial(id, body.reason, facts, context)),
    }),
  }),
  endpoint({
    method: "GET",
    path: "/reviews/{id}/alike",
    summary: "What this review's decision would give for the 50 oldest open reviews of its group",
    description:
      "Nothing is recorded. Send each `decision` to its own review, where it is checked against its own basis.",
    access: "viewer",
    answers: { 200: alikeSchema },
    handle: async ({ caller, params }) => ({ status: 200, body: await findAlike(caller, params.id) }),
  }),
  endpoint({
    method: "GET",
    path: "/reviews/{id}/rule",
    summary: "The change of policy that would have made this review's decision, or null",
    access: "viewer",
    answers: { 200: z.object({ change: policyChangeSchema.nullable() }) },
    handle: async ({ caller, params }) => ({ status: 200, body: { change: await suggestRule(caller, params.id) } }),
  }),
  endpoint({
    method: "POST",
    path: "/reviews/{id}/rule/preview",
    summary: "Which of the latest 100 reviews of this kind a change would have settled. Nothing is recorded",
    access: "viewer",
    body: policyChangeSchema,
    answers: { 200: ruleTrialSchema },
    handle: async ({ caller, params, body }) => ({ status: 200, body: await tryRule(caller, params.id, body) }),
  }),
  endpoint({
    method: "POST",
    path: "/reviews/{id}/rule",
    summary: "Propose a change of policy",
    description: "It opens a review of kind `rule`. An admin's approval of that publishes it.",
    access: "reviewer",
    body: z.strictObject({ change: policyChangeSchema, reason: text }),
    answers: { 201: z.object({ reviewId: z.string() }) },
    handle: async ({ caller, params, body, idempotency }) => ({
      status: 201,
      body: await propose(caller, params.id, body, { idempotency }),
    }),
  }),
];
