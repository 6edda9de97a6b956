import type { Caller, Role } from "../caller";
import { decideCommand } from "../commands/decide";
import type { Context } from "../context";
import type { Decided, Placed } from "../events/catalogue";
import { applyEvents } from "../evolve/evolve";
import type { Elsewhere } from "../fleet/clash-review";
import { manifestOf } from "../manifest";
import type { Refusal } from "../refusal";
import { requestOperation } from "../request-operation";
import { decideReview, planOfReview } from "../reviews/decide";
import type { Command } from "../schema/commands";
import type { OperationRequest } from "../schema/operations";
import type { Plan } from "../schema/plan";
import type { Identity, Policy } from "../schema/policy";
import type { Decision } from "../schema/reviews";
import { MutableFacts } from "../state/facts";
import { groups } from "../state/kinds";
import type { OutsideQuery } from "../state/outside";
import type { Kind, ReviewRow, Rows } from "../state/rows";
import { publishPolicy, reviseIdentity } from "../versions";
import { lookAcross } from "./look-across";

export const staff = (role: Role, id: string = role): Caller => ({ role, actor: { kind: "token", id, name: id } });
export const ADMIN = staff("admin");
export const ROOT = "root";

export type Action = { caller: Caller } & (
  | { operation: OperationRequest }
  | { command: Command; on: string }
  | { decision: Decision; review: string }
  | { policy: Policy }
  | { identity: Identity }
);

export type Result = {
  events: Decided[];
  plan?: Plan | null;
  reviewId?: string | null;
  decision?: string;
  refusal?: Refusal;
  elsewhere?: Elsewhere[];
};

/** The pure decision behind each of the service's writes. */
export function decideAction(action: Action, facts: MutableFacts, context: Context): Result {
  if ("command" in action) return decideCommand(action.command, action.on, facts, context);
  if ("policy" in action) return publishPolicy(action.policy, facts, action.caller);
  if ("identity" in action) return reviseIdentity(action.identity, facts, action.caller);
  const { answer, ...logs } =
    "operation" in action
      ? requestOperation(action.operation, facts, context)
      : decideReview(action.review, action.decision, facts, context);
  return { ...answer, ...logs };
}

/** One lineage in memory, on a clock that moves only when told to. */
export class World {
  facts: MutableFacts;
  time = Date.parse("2027-01-01T00:00:00Z");
  log: Placed[] = [];
  private keys = new Map<Kind, string[]>();
  private decisions = 0;

  /** In a fleet, `mark` is in all that is this lineage's own, so that a leak to another shows. */
  constructor(
    readonly id = ROOT,
    readonly mark = "",
    lookOutside = (query: OutsideQuery): unknown => ("fleetId" in query ? undefined : lookAcross([this], query)),
  ) {
    this.facts = new MutableFacts(id, undefined, "nothing", { outside: lookOutside });
  }

  get now() {
    return new Date(this.time).toISOString();
  }

  context(caller: Caller): Context {
    return { caller, now: this.now, nonce: `nonce-${this.mark}${this.decisions++}` };
  }

  /** Throws a refusal, after recording it if it is one that is recorded. */
  act(action: Action, context = this.context(action.caller)): Result {
    const result = decideAction(action, this.facts, context);
    this.apply(result.events);
    if (result.refusal) throw result.refusal;
    return result;
  }

  apply(events: Decided[]) {
    this.log.push(...applyEvents(this.facts, events, this.now));
    for (const { kind, key, before } of this.facts.takeChanges()) {
      if (!before) this.keys.set(kind, [...(this.keys.get(kind) ?? []), key]);
    }
  }

  /** A world that goes on from here, and leaves this one as it is. */
  branchOff(): World {
    return Object.assign(new World(), { ...this, facts: this.facts.draft(), log: [], keys: new Map(this.keys) });
  }

  all<K extends Kind>(kind: K): Rows[K][] {
    return this.facts.needAll(kind, this.keys.get(kind) ?? []);
  }

  get liveBranches() {
    return this.facts.rowsIn(groups.liveBranches);
  }

  get openReviews() {
    return this.all("review").filter(({ status }) => status === "open");
  }

  planOf(review: ReviewRow, caller = ADMIN) {
    const plan = planOfReview(review, this.facts, this.context(caller));
    if (!plan) throw new Error("An alert has no plan.");
    return plan;
  }

  manifest(id: string) {
    return manifestOf(this.facts, this.facts.need("incarnation", id), this.now);
  }

  agent(id: string): Caller {
    return {
      role: "agent",
      actor: { kind: "agent", id, name: id },
      incarnationId: id,
      lineageId: this.id,
      keyId: `key-${id}`,
    };
  }
}
