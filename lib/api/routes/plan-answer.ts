import type { Plan } from "@/lib/contract/schema/plan";
import { largeJsonResponse } from "../frame/large-json";
import { queryFlag } from "../frame/paging";

const MANY_CHILDREN = 10;
/** From the body, through its plan and the plan's children, to one manifest. */
const MANIFEST_DEPTH = 3;

export const briefFork = queryFlag
  .optional()
  .describe("Leave out the preferences of a fork's children, which are the parent's.");

/** Answers with a plan. That of a wide fork repeats the parent's ledgers for every child, and can be very large. */
export function withPlan<const Status extends number, Body extends { plan: Plan | null }>(
  status: Status,
  whole: Body,
  brief = false,
): { status: Status; body: Body } | Response {
  const { plan } = whole;
  if (plan?.operation !== "fork") return { status, body: whole };
  const children = brief ? plan.children.map((child) => ({ ...child, preferences: [] })) : plan.children;
  const body = { ...whole, plan: { ...plan, children } };
  return children.length > MANY_CHILDREN ? largeJsonResponse(status, body, MANIFEST_DEPTH) : { status, body };
}
