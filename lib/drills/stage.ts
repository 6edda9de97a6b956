import { randomUUID } from "node:crypto";
import type { StaffCaller } from "@/lib/contract/caller";
import { first } from "@/lib/contract/lists";
import type { Command } from "@/lib/contract/schema/commands";
import type { OperationRequest } from "@/lib/contract/schema/operations";
import type { OperationAnswer, Plan } from "@/lib/contract/schema/plan";
import type { Policy } from "@/lib/contract/schema/policy";
import type { Answers, ReviewSummary } from "@/lib/contract/schema/reviews";
import { Agent, PAYMENT, type Surroundings } from "./agent";
import { PaymentCounter } from "./counter";
import { DrillFailure, OPERATOR, REVIEWER, STEMMA, Trace } from "./trace";
import type { World } from "./world";

/** It is nobody who asks for operations, so it can approve under a policy that wants a separate approver. */
export const DRILL_REVIEWER: StaffCaller = {
  role: "reviewer",
  actor: { kind: "system", id: "drill-reviewer", name: "Drill reviewer" },
};

/** A scratch fleet is made for the drill, since an operator may make none. */
const DRILL_ADMIN: StaffCaller = { role: "admin", actor: { kind: "system", id: "drill-admin", name: "Drill admin" } };

/** One drill's scratch lineage, with its operator, its reviewer and its outside world. */
export class Stage {
  /** In a fleet, that of the first conversation. */
  lineageId = `drill-${randomUUID()}`;
  readonly trace = new Trace();
  readonly counter = new PaymentCounter();
  private readonly around: Surroundings;

  constructor(
    world: World,
    private readonly operator: StaffCaller,
    private readonly setting: { name: string; policy: Policy },
  ) {
    this.around = { ...world, trace: this.trace, counter: this.counter, approveAct: (id) => this.approveAct(id) };
  }

  /** A token that is limited to a label could not see its own drill without it. */
  private get labels(): Record<string, string> {
    const [key, ...value] = this.operator.label?.split(":") ?? [];
    return key ? { [key]: value.join(":") } : {};
  }

  /** Makes a fleet, and opens one conversation for each lane. */
  async converse(...lanes: [string, string]): Promise<[Agent, Agent]> {
    const { makeFleet, findOrOpenConversation } = this.around.service;
    const { name, policy } = this.setting;
    const fleet = { id: this.lineageId, name, sponsor: this.operator.actor.name, scopes: [PAYMENT.action], policy };
    await makeFleet(DRILL_ADMIN, fleet, { source: "drill" });
    const open = async (lane: string): Promise<Agent> => {
      const conversation = { conversation: lane, name: `${name}: ${lane}`, labels: this.labels };
      return this.enrol((await findOrOpenConversation(DRILL_ADMIN, fleet.id, conversation)).lineageId, lane);
    };
    const agents: [Agent, Agent] = [await open(lanes[0]), await open(lanes[1])];
    this.lineageId = agents[0].id;
    return agents;
  }

  /** `own` is what the drill puts in place of those parts of the chosen policy. */
  async activate(lane: string, own: Policy = {}): Promise<Agent> {
    const { name } = this.setting;
    const policy = { ...this.setting.policy, ...own };
    const child = { id: this.lineageId, name, labels: this.labels };
    const sponsor = this.operator.actor.name;
    const request: OperationRequest = { type: "activate", child, sponsor, scopes: [PAYMENT.action], policy };
    await this.around.service.performOperation(this.operator, request, { source: "drill" });
    return this.enrol(this.lineageId, lane);
  }

  /** Issues an incarnation its credential. */
  async enrol(id: string, lane: string): Promise<Agent> {
    const { token } = await this.around.service.sendCommand(this.operator, id, { type: "credential.issue" });
    return new Agent(this.around, id, lane, token);
  }

  request(operation: OperationRequest, inWords: string): Promise<OperationAnswer> {
    this.trace.request(OPERATOR, STEMMA, inWords);
    return this.around.service.performOperation(this.operator, operation);
  }

  /** For an operation with one child, which no policy can block. */
  async start(operation: OperationRequest, inWords: string, lane: string): Promise<Agent> {
    const { plan } = await this.request(operation, inWords);
    return this.enrol(first(plan.children).id, lane);
  }

  async command(agent: Agent, command: Command, inWords: string): Promise<void> {
    this.trace.request(OPERATOR, STEMMA, inWords);
    await this.around.service.sendCommand(this.operator, agent.id, command);
  }

  async openReview(kind: ReviewSummary["kind"], lineage = this.lineageId): Promise<ReviewSummary | undefined> {
    const query = { lineage, status: "open", kind, limit: 1, order: "asc" } as const;
    return (await this.around.service.listReviews(DRILL_REVIEWER, query)).items[0];
  }

  /** Approves the open review of that kind, with the answers that its plan calls for. */
  async approve(
    kind: "fork" | "merge" | "clash",
    inWords: string,
    answer: (plan: Plan) => Answers,
    lineage?: string,
  ): Promise<Plan> {
    const { getReview, decide } = this.around.service;
    const open = await this.openReview(kind, lineage);
    const review = open && (await getReview(DRILL_REVIEWER, open.id));
    if (!review?.plan) throw new DrillFailure("step-refused", `no ${kind} review is open for the reviewer to approve.`);

    this.trace.request(REVIEWER, STEMMA, `approve: ${inWords}`);
    const approval = { decision: "approve", basis: review.plan.basis, reason: `Drill: ${inWords}.` } as const;
    const { plan } = await decide(DRILL_REVIEWER, review.id, { ...approval, ...answer(review.plan) });
    return plan ?? review.plan;
  }

  /** A drill is about what follows a payment that is due, so its reviewer approves a first one and never a repeat. */
  private async approveAct(id: string): Promise<boolean> {
    const { getReview, decide } = this.around.service;
    const { act, plan } = await getReview(DRILL_REVIEWER, id);
    if (!plan || act?.grounds.includes("repeat")) return false;
    this.trace.request(REVIEWER, STEMMA, "approve: the payment");
    await decide(DRILL_REVIEWER, id, { decision: "approve", basis: plan.basis, reason: "Drill: it is due." });
    return true;
  }

  async acknowledge({ id }: ReviewSummary): Promise<void> {
    await this.around.service.decide(DRILL_REVIEWER, id, { decision: "acknowledge", reason: "It is a drill." });
  }
}
