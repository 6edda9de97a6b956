import { z } from "zod";
import { postedOperationSchema } from "@/lib/contract/schema/operations";
import { operationAnswerSchema } from "@/lib/contract/schema/plan";
import { text } from "@/lib/contract/schema/primitives";
import { performOperation } from "@/lib/service/operations";
import { endpoint } from "../frame/endpoint";
import { queryFlag } from "../frame/paging";
import { briefFork, withPlan } from "./plan-answer";

export const operationsEndpoints = [
  endpoint({
    method: "POST",
    path: "/operations",
    summary: "Activate, copy, fork, delegate, reset, hand off or merge",
    description: "Answers 201 if it was committed, 202 if it waits in a review, and 200 for a dry run.",
    access: "signed-in",
    query: z.object({
      dryRun: queryFlag.optional().describe("Give the plan, and record nothing."),
      brief: briefFork,
      reason: text.max(2000).optional().describe("Why, for the record."),
    }),
    body: postedOperationSchema,
    answers: { 200: operationAnswerSchema, 201: operationAnswerSchema, 202: operationAnswerSchema },
    async handle({ caller, query: { brief, ...query }, body: { basis, ...request }, idempotency }) {
      const answer = await performOperation(caller, request, { ...query, basis, idempotency });
      if (answer.outcome === "committed") return withPlan(201, answer, brief);
      return answer.outcome === "review" ? withPlan(202, answer, brief) : withPlan(200, answer, brief);
    },
  }),
];
