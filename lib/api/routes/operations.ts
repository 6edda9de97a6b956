import { z } from "zod";
import { postedOperationSchema } from "@/lib/contract/schema/operations";
import { operationAnswerSchema } from "@/lib/contract/schema/plan";
import { text } from "@/lib/contract/schema/primitives";
import { performOperation } from "@/lib/service/operations";
import { endpoint } from "../frame/endpoint";
import { queryFlag } from "../frame/paging";

export const operationsEndpoints = [
  endpoint({
    method: "POST",
    path: "/operations",
    summary: "Activate, copy, fork, delegate, reset, hand off or merge",
    description: "Answers 201 if it was committed, 202 if it waits in a review, and 200 for a dry run.",
    access: "signed-in",
    query: z.object({
      dryRun: queryFlag.optional().describe("Give the plan, and record nothing."),
      reason: text.max(2000).optional().describe("Why, for the record."),
    }),
    body: postedOperationSchema,
    answers: { 200: operationAnswerSchema, 201: operationAnswerSchema, 202: operationAnswerSchema },
    async handle({ caller, query, body: { basis, ...request }, idempotency }) {
      const answer = await performOperation(caller, request, { ...query, basis, idempotency });
      if (answer.outcome === "committed") return { status: 201, body: answer };
      return answer.outcome === "review" ? { status: 202, body: answer } : { status: 200, body: answer };
    },
  }),
];
