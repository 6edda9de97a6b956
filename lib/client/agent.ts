import type { EffectState } from "../api/schemas/connect";
import type { AnswerTo } from "../contract/schema/command-answers";
import type { Command, CommandType } from "../contract/schema/commands";
import type { Manifest } from "../contract/schema/manifest";
import type { ChildRequest, Operation, OperationRequest, RequestOf } from "../contract/schema/operations";
import type { Policy } from "../contract/schema/policy";
import { AgentCommands } from "./agent-commands";
import { type Connection, once } from "./connection";
import type { Act, EffectOptions, EffectSpec, Readback } from "./effect-types";
import type { Gate } from "./gate";
import { carryOut, waitForApproval } from "./operations";
import type { CallOptions, OperationOptions, WriteOptions } from "./options";
import { settle } from "./readback";
import { sendCommand } from "./send-command";

/** An operation's request, without its `type` and its parent. */
export type OperationFields<T extends Operation> = Omit<RequestOf<T>, "type" | "parent" | "parents">;

/** A child that takes its parent's place has its parent's name, unless it is given another. */
type Succession<T extends "reset" | "handoff"> = Omit<OperationFields<T>, "child"> & { child?: Partial<ChildRequest> };

/** @internal */
export type Access = {
  connection: Connection;
  /** The incarnation whose credential the connection carries, or null for a token. */
  holder: string | null;
  gate: Gate;
  /** It is looked up if it is needed and not given. */
  lineageId?: string;
};

/** The server never replays the first two, and the others change nothing when they arrive again. */
const NEED_NO_KEY = new Set<CommandType>(["effect.begin", "credential.issue", "effect.confirm", "preamble.deliver"]);

/**
 * One incarnation. Get one from `stemma.agent()` or `stemma.activate()`. Its id never changes: an operation returns
 * the agents that go on from it.
 */
export class Agent extends AgentCommands {
  readonly id: string;
  #access: Access;
  #issuing: Promise<unknown> | undefined;

  /** @internal */
  constructor(id: string, access: Access) {
    super();
    this.id = id;
    this.#access = access;
  }

  /** What it owes, prefers, may do and has done. */
  manifest({ asOf, signal }: CallOptions & { asOf?: number } = {}): Promise<Manifest> {
    return this.#access.connection.call("GET /incarnations/{id}", { params: { id: this.id }, query: { asOf }, signal });
  }

  /** The agent that stands in this one's place after any resets and handoffs. Until there is one, this one. */
  async current({ signal }: CallOptions = {}): Promise<Agent> {
    const { id } = await this.#access.connection.call("GET /incarnations/{id}/current", {
      params: { id: this.id },
      signal,
    });
    return id === this.id ? this : new Agent(id, this.#access);
  }

  /** The policy in force: its fleet's, or else its lineage's. */
  async policy({ signal }: CallOptions = {}): Promise<Policy> {
    const { connection } = this.#access;
    const lineageId = (this.#access.lineageId ??= (await this.manifest({ signal })).lineageId);
    const { items } = await connection.call("GET /lineages/{id}/policy", {
      params: { id: lineageId },
      query: { order: "desc", limit: 1 },
      signal,
    });
    return items[0]?.policy ?? {};
  }

  /** One of its lineage's effects, and how much of its lease is left. */
  effectState(key: string, { signal }: CallOptions = {}): Promise<EffectState> {
    return this.#access.connection.call("GET /incarnations/{id}/effect", {
      params: { id: this.id },
      query: { key },
      signal,
    });
  }

  /**
   * Does something to the world, once: asks the gate, calls `act`, and records what it returns as the receipt. A repeat
   * returns the stored receipt. If an earlier attempt is in doubt, `readback` decides. With no permit, it does not act.
   * If the policy wants a person's approval, it waits for the decision.
   */
  effect<Receipt>(spec: EffectSpec, act: Act<Receipt>, options: EffectOptions<Receipt> = {}): Promise<Receipt> {
    return this.#access.gate.pass(this, spec, act, options);
  }

  /** @internal */
  waitForApproval(reviewId: string, options: EffectOptions<unknown>): Promise<void> {
    return waitForApproval(this.#access.connection, reviewId, options);
  }

  /** Reads back every effect that this branch has left in doubt. That lifts the quarantine of a reset or handoff. */
  async recover(readback: Readback<unknown>, options: CallOptions = {}): Promise<void> {
    const { effects, principal } = await this.manifest(options);
    for (const effect of effects.filter(({ status }) => status === "unconfirmed")) {
      const author = await new Agent(effect.incarnationId, this.#access).manifest(options);
      if (author.principal === principal) await settle(this, effect, readback, options);
    }
  }

  /** Ends this session, and returns the next. */
  async handoff(fields: Succession<"handoff">, options: OperationOptions = {}): Promise<Agent> {
    const child = await this.#named(fields.child, options);
    return this.#onlyChild({ ...fields, type: "handoff", parent: this.id, child }, options);
  }

  /** Records a restore from a checkpoint, and returns the restored agent. */
  async reset(fields: Succession<"reset"> = {}, options: OperationOptions = {}): Promise<Agent> {
    const child = await this.#named(fields.child, options);
    return this.#onlyChild({ ...fields, type: "reset", parent: this.id, child }, options);
  }

  /** Starts a subagent. This one goes on. */
  delegate(fields: OperationFields<"delegate">, options: OperationOptions = {}): Promise<Agent> {
    return this.#onlyChild({ ...fields, type: "delegate", parent: this.id }, options);
  }

  /** `original` is this agent, unless the copy was compiled as a fork: then it is this one's continuation. */
  async copy(
    fields: OperationFields<"copy">,
    options: OperationOptions = {},
  ): Promise<{ original: Agent; copy: Agent }> {
    const [first, second] = await this.#children({ ...fields, type: "copy", parent: this.id }, options);
    return second ? { original: first, copy: second } : { original: this, copy: first };
  }

  /** Returns the children in the order given. If the fork needs a review, it waits for the decision. */
  fork(fields: OperationFields<"fork">, options: OperationOptions = {}): Promise<[Agent, Agent, ...Agent[]]> {
    const children = this.#children({ ...fields, type: "fork", parent: this.id }, options);
    return children as Promise<[Agent, Agent, ...Agent[]]>;
  }

  /** Merges this agent `with` others. If the merge needs a review, it waits for the decision. */
  merge(
    { with: others, ...fields }: OperationFields<"merge"> & { with: (Agent | string)[] },
    options: OperationOptions = {},
  ): Promise<Agent> {
    const parents = [this, ...others].map((parent) => (typeof parent === "string" ? parent : parent.id));
    return this.#onlyChild({ ...fields, type: "merge", parents }, options);
  }

  async send<C extends Command>(command: C, options: WriteOptions = {}): Promise<AnswerTo<C["type"]>> {
    if (command.type === "credential.issue") return (await this.#issue(options)) as AnswerTo<C["type"]>;
    return this.#post(await this.#ownConnection(), command, options);
  }

  #post<C extends Command>(connection: Connection, command: C, options: WriteOptions): Promise<AnswerTo<C["type"]>> {
    return sendCommand(connection, this.id, command, NEED_NO_KEY.has(command.type) ? options : once(options));
  }

  /** A credential acts only as its own incarnation, so a child gets one when it first needs it. */
  async #ownConnection(): Promise<Connection> {
    const { holder } = this.#access;
    if (holder !== null && holder !== this.id) {
      await (this.#issuing ??= this.#issue({}).finally(() => (this.#issuing = undefined)));
    }
    return this.#access.connection;
  }

  async #issue(options: WriteOptions): Promise<AnswerTo<"credential.issue">> {
    const { connection, holder } = this.#access;
    const issued = await this.#post(connection, { type: "credential.issue" }, options);
    if (holder !== null) this.#access = { ...this.#access, connection: connection.as(issued.token), holder: this.id };
    return issued;
  }

  async #named(child: Partial<ChildRequest> = {}, { signal }: CallOptions): Promise<ChildRequest> {
    return { ...child, name: child.name ?? (await this.manifest({ signal })).name };
  }

  async #children(request: OperationRequest, options: OperationOptions): Promise<[Agent, ...Agent[]]> {
    const children = await carryOut(await this.#ownConnection(), request, options);
    return children.map(({ id }) => new Agent(id, this.#access)) as [Agent, ...Agent[]];
  }

  async #onlyChild(request: OperationRequest, options: OperationOptions): Promise<Agent> {
    return (await this.#children(request, options))[0];
  }
}
