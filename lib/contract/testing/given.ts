import type { Caller } from "../caller";
import { isRefusal } from "../refusal";
import { commandSchema } from "../schema/commands";
import { postedOperationSchema } from "../schema/operations";
import type { Plan } from "../schema/plan";
import { ADMIN, ROOT, World } from "./world";

export const child = (id: string, fields = {}) => ({ id, name: id, ...fields });
export const codes = (plan: Plan) => plan.findings.map(({ code }) => code);

/** The code with which `act` is refused. */
export function refusal(act: () => unknown) {
  try {
    act();
  } catch (error) {
    if (isRefusal(error)) return error.code;
    throw error;
  }
  return "not refused";
}

/** A lineage in memory, with short words for setting a scene. Requests go through their schemas. */
export class Scene extends World {
  constructor(activation = {}) {
    super();
    this.commit({
      type: "activate",
      child: child(ROOT),
      sponsor: "desk",
      scopes: ["pay.*", "mail.send"],
      ...activation,
    });
  }

  request(operation: object, caller = ADMIN) {
    const { plan, reviewId } = this.act({ caller, operation: postedOperationSchema.parse(operation) });
    return { plan: plan as Plan, reviewId: reviewId as string };
  }

  commit(operation: object, caller = ADMIN) {
    const { plan } = this.request(operation, caller);
    if (plan.verdict !== "permitted") throw new Error(`Blocked by ${codes(plan)}`);
    return plan;
  }

  fork(parent: string, ...ids: string[]) {
    return this.commit({ type: "fork", parent, children: ids.map((id) => child(id, { role: id })) });
  }

  delegate(parent: string, id: string, fields = {}) {
    return this.commit({ type: "delegate", parent, child: child(id, fields) });
  }

  handoff(parent: string, id: string, document = {}) {
    return this.commit({ type: "handoff", parent, child: child(id), document: { scope_state: id, ...document } });
  }

  merge(parents: string[], id: string, fields = {}, caller = ADMIN) {
    return this.request(
      { type: "merge", parents, child: child(id), authority: { mint: ["mail.send"] }, ...fields },
      caller,
    );
  }

  send(on: string, type: string, fields = {}, caller: Caller = ADMIN) {
    return this.act({ caller, on, command: commandSchema.parse({ type, ...fields }) });
  }

  promise(on: string, id: string, fields = {}) {
    this.send(on, "commitment.create", { id, creditor: "customer", terms: "refund", ...fields });
  }

  prefer(on: string, proposition: string, value: unknown) {
    this.send(on, "preference.assert", { proposition, value, reason: "evidence" });
  }

  begin(on: string, key: string, fields = {}, caller = ADMIN) {
    return this.send(on, "effect.begin", { key, action: "pay.refund", target: `order/${key}`, ...fields }, caller)
      .decision;
  }

  review(id: string) {
    return this.planOf(this.facts.need("review", id));
  }

  approve(review: string, answers = {}, caller = ADMIN) {
    return this.act({
      caller,
      review,
      decision: { decision: "approve", basis: this.review(review).basis, reason: "fine", ...answers },
    }).plan as Plan;
  }

  debtors(commitment: string) {
    return this.facts.need("commitment", commitment).debtors;
  }

  get alerts() {
    return this.openReviews.flatMap(({ alert }) => alert?.code ?? []);
  }
}
