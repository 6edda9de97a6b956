import type { Caller, Role } from "@/lib/contract/caller";
import { first } from "@/lib/contract/lists";
import type { Command, CommandOf } from "@/lib/contract/schema/commands";
import type { HandoffRequest, OperationRequest } from "@/lib/contract/schema/operations";
import type { OperationAnswer, Plan } from "@/lib/contract/schema/plan";
import type { Answers } from "@/lib/contract/schema/reviews";
import { sendCommand } from "@/lib/service/commands";
import { performOperation } from "@/lib/service/operations";
import { listReviews } from "@/lib/service/review-list";
import { decide } from "@/lib/service/reviews";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

const desk = (role: Role, name: string): Caller => ({ role, actor: { kind: "token", id: `demo ${name}`, name } });

export const OPERATIONS = desk("admin", "operations");
export const RISK_DESK = desk("reviewer", "risk desk");

export type Agent = { id: string; name: string };

/** Tells a history through the service, as its agents and people would have, on a clock that runs in the past. */
export class Story {
  private time: number;

  constructor(
    readonly lineageId: string,
    private readonly today: number,
  ) {
    this.time = today;
  }

  daysAgo(days: number): void {
    this.time = this.today - days * DAY;
  }

  inDays(days: number): string {
    return new Date(this.today + days * DAY).toISOString();
  }

  /** Each step happens a few minutes after the last. */
  next(): { at: string } {
    this.time += 3 * MINUTE;
    return { at: new Date(this.time).toISOString() };
  }

  child(name: string): Agent {
    return { id: `demo-${name.toLowerCase().replaceAll(/[^a-z0-9]+/g, "-")}`, name };
  }

  as({ id, name }: Agent): Caller {
    return {
      role: "agent",
      actor: { kind: "agent", id, name },
      incarnationId: id,
      lineageId: this.lineageId,
      keyId: `key-${id}`,
    };
  }

  request(caller: Caller, request: OperationRequest, reason?: string): Promise<OperationAnswer> {
    return performOperation(caller, request, { ...this.next(), source: "demo", reason });
  }

  /** Commits an operation, and gives each child that runs its preamble. */
  async operate(request: OperationRequest, reason?: string, caller = OPERATIONS): Promise<void> {
    const { outcome, plan } = await this.request(caller, request, reason);
    if (outcome !== "committed")
      throw new Error(`The demo's ${request.type} was blocked: ${first(plan.findings).message}`);
    await this.brief(plan);
  }

  async approve({ reviewId, plan }: OperationAnswer, reason: string, answers: Answers): Promise<void> {
    const approval = { decision: "approve", basis: plan.basis, reason, ...answers } as const;
    await this.brief((await decide(RISK_DESK, reviewId ?? "", approval, this.next())).plan);
  }

  async acknowledgeAlerts(reason: string): Promise<void> {
    const { items } = await listReviews(RISK_DESK, {
      lineage: this.lineageId,
      kind: "alert",
      status: "open",
      limit: 10,
      order: "asc",
    });
    for (const { id } of items) await decide(RISK_DESK, id, { decision: "acknowledge", reason }, this.next());
  }

  async send(agent: Agent, command: Command, caller = this.as(agent)): Promise<void> {
    await sendCommand(caller, agent.id, command, this.next());
  }

  async handOff(
    parent: Agent,
    name: string,
    scopeState: string,
    document: Partial<HandoffRequest> = {},
  ): Promise<Agent> {
    const child = this.child(name);
    await this.operate(
      { type: "handoff", parent: parent.id, child, document: { scope_state: scopeState, ...document } },
      undefined,
      this.as(parent),
    );
    return child;
  }

  async delegate(parent: Agent, name: string, scopes: string[]): Promise<Agent> {
    const child = this.child(name);
    await this.operate(
      { type: "delegate", parent: parent.id, child: { ...child, scopes } },
      undefined,
      this.as(parent),
    );
    return child;
  }

  promise(agent: Agent, promise: Omit<CommandOf<"commitment.create">, "type">): Promise<void> {
    return this.send(agent, { type: "commitment.create", ...promise });
  }

  prefer(agent: Agent, proposition: string, value: string | number, reason: string, evidence?: string): Promise<void> {
    return this.send(agent, { type: "preference.assert", proposition, value, reason, evidence });
  }

  promiseRefund(
    agent: Agent,
    order: number,
    euros: number,
    more: Partial<CommandOf<"commitment.create">> = {},
  ): Promise<void> {
    const terms = `Refund ${euros} EUR for order ${order}`;
    return this.promise(agent, {
      id: `refund-${order}`,
      creditor: `customer:${order - 6000}`,
      subject: `order/${order}`,
      terms,
      ...more,
    });
  }

  beginRefund(agent: Agent, order: number, sequence?: number): Promise<void> {
    const act = {
      key: `pay-${order}`,
      action: "payments.refund",
      target: `order/${order}`,
      discharges: `refund-${order}`,
    };
    return this.send(agent, { type: "effect.begin", ...act, sequence });
  }

  async payRefund(agent: Agent, order: number, sequence?: number): Promise<void> {
    await this.beginRefund(agent, order, sequence);
    await this.send(agent, { type: "effect.confirm", key: `pay-${order}`, receipt: { transfer: `TR-${order}` } });
  }

  async refund(agent: Agent, order: number, euros: number, sequence?: number): Promise<void> {
    await this.promiseRefund(agent, order, euros);
    await this.payRefund(agent, order, sequence);
  }

  private async brief(plan: Plan | null): Promise<void> {
    for (const child of plan?.children ?? [])
      if (child.status !== "passive") await this.send(child, { type: "preamble.deliver" });
  }
}
