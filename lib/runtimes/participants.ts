import QuickLRU from "quick-lru";
import { type Act, type Agent, type CallOptions, StemmaError } from "../client";
import { digest } from "../contract/digest";
import { type Child, Conversation } from "./conversation";
import { Family } from "./family";
import type { FleetClient } from "./fleet-client";
import type { ToolGateOptions } from "./gate-options";
import { guard } from "./guard";
import type { GuardedCall } from "./guard-types";
import { oneAtATime } from "./one-at-a-time";
import type { Delegation, Participant } from "./participant";

type Runtime = {
  name: string;
  /** Whether a delegate can pause with its run, and go on in another. */
  delegatesPause: boolean;
};

/** How a delegate's tool call ended. */
export type Ending = "returned" | "failed" | "paused";

type ToolCall<Input, Call> = Pick<GuardedCall, "tool" | "callId" | "signal"> & {
  by: Participant;
  input: Input;
  call: Call;
};

type Known = { family?: Family; inTurn: ReturnType<typeof oneAtATime> };

const CONVERSATIONS_KEPT = 1000;

/** Finds the incarnation that each participant runs as, and records on the way the delegates and handoffs that this needs. */
export class Participants {
  readonly #known = new QuickLRU<string, Known>({ maxSize: CONVERSATIONS_KEPT });
  /** The delegates whose tool calls are under way in this process, and whether each has needed Stemma. */
  readonly #atWork = new Map<string, { needed: boolean }>();

  constructor(
    private readonly fleet: FleetClient,
    private readonly runtime: Runtime,
  ) {}

  agent(participant: Participant, { signal }: CallOptions = {}): Promise<Agent> {
    return this.#agent(participant, !this.runtime.delegatesPause, signal);
  }

  /** For a model's next call. By then the calls of its last answer are over, so none of its delegates is paused. */
  async preamble(participant: Participant, { signal }: CallOptions = {}): Promise<string> {
    const agent = await this.#agent(participant, true, signal);
    return agent.preamble({ via: this.runtime.name }, { signal });
  }

  /** Takes a participant's tool call through the guard. */
  guard<Input, Call>(
    { by, call, ...fields }: ToolCall<Input, Call>,
    { effect, readback, onError, onReview, waitForApproval = true }: ToolGateOptions<Input, Call>,
    act: Act<unknown>,
  ): Promise<unknown> {
    const guarded: GuardedCall = {
      ...fields,
      agent: () => this.agent(by, fields),
      effect: effect(fields.input, call),
      readback,
      onError,
      async onReview(review) {
        await onReview?.(review, call);
        if (waitForApproval) return;
        const details = { reviewId: review.id };
        throw new StemmaError("approval-required", "A person has been asked to approve this.", { details });
      },
    };
    return guard(guarded, (attempt) => {
      if (readback) this.fleet.readbacks.addAct(attempt.key, readback);
      return act(attempt);
    });
  }

  /** Nothing is sent until the delegate needs Stemma. */
  begin({ key }: Delegation): void {
    if (!this.#atWork.has(key)) this.#atWork.set(key, { needed: false });
  }

  /** Retires the delegate, unless it has paused. It never fails: one that is missed is retired in a later step. */
  async end({ key, caller }: Delegation, ending: Ending): Promise<void> {
    try {
      if (ending === "paused" || !this.#atWork.get(key)?.needed) return;
      await this.#record(caller, this.fleet.hasty, async (conversation) => {
        const delegate = conversation.delegateAt(key);
        if ("id" in delegate) await conversation.retire(delegate.id, this.#digests(), ending === "returned");
      });
    } catch (error) {
      this.fleet.warnOfDelay("A delegate's tool call is over", error);
    } finally {
      this.#atWork.delete(key);
    }
  }

  #agent(participant: Participant, retireStrays: boolean, signal: AbortSignal | undefined): Promise<Agent> {
    return this.#record(participant, { ...this.fleet.patient, signal }, async (conversation, family) => {
      if (retireStrays && !participant.delegation) await this.#retireStrays(conversation, family);
      return conversation.agent(await this.#incarnationOf(participant, conversation, family));
    });
  }

  /** Their process ended, their run was abandoned, or Stemma was down when they returned. */
  async #retireStrays(conversation: Conversation, family: Family): Promise<void> {
    for (const { id, labels } of family.delegatesAtWork()) {
      const isStray = labels.runtime === this.runtime.name && !this.#atWork.has(labels.call ?? "");
      if (isStray) await conversation.retire(id, this.#digests(), false);
    }
  }

  async #incarnationOf(participant: Participant, conversation: Conversation, family: Family): Promise<string> {
    const { agent, delegation } = participant;
    const child = { digests: this.#digests(agent), labels: this.#labelsOf(participant) };
    let first = conversation.root;
    if (delegation) {
      if (this.#atWork.has(delegation.key)) this.#atWork.set(delegation.key, { needed: true });
      const delegate = conversation.delegateAt(delegation.key);
      if ("key" in delegate) {
        const caller = await this.#incarnationOf(delegation.caller, conversation, family);
        return conversation.delegate(caller, { ...child, ...delegate, name: agent ?? delegation.name });
      }
      first = delegate.id;
    }

    const id = await conversation.gather(first, child.digests);
    if (agent === undefined || family.get(id)?.labels.agent === agent) return id;
    const document = { scope_state: `${agent} has taken over the conversation.` };
    return conversation.replace(id, { ...child, key: `handoff ${id}`, name: agent }, { type: "handoff", document });
  }

  #record<Result>(
    participant: Participant,
    client: FleetClient["patient"] & CallOptions,
    work: (conversation: Conversation, family: Family) => Promise<Result>,
  ): Promise<Result> {
    const known = this.#known.get(participant.conversation) ?? { inTurn: oneAtATime() };
    this.#known.set(participant.conversation, known);
    return known.inTurn(async () => {
      client.signal?.throwIfAborted();
      const family = (known.family ??= await this.#open(participant, client));
      const setting = { ...client, labels: { runtime: this.runtime.name }, readbacks: this.fleet.readbacks };
      return Conversation.record(family, setting, (conversation) => work(conversation, family));
    });
  }

  async #open(participant: Participant, { stemma, signal }: FleetClient["patient"] & CallOptions): Promise<Family> {
    while (participant.delegation) participant = participant.delegation.caller;
    const { conversation, agent } = participant;
    const fields = { conversation, labels: this.#labelsOf(participant), ...(await this.#digests(agent)()) };
    return new Family((await stemma.openConversation(this.fleet.id, fields, { signal })).lineageId);
  }

  #labelsOf({ agent, delegation }: Participant): Record<string, string> {
    return { runtime: this.runtime.name, ...(agent && { agent }), ...(delegation && { call: delegation.key }) };
  }

  #digests(agent?: string): Child["digests"] {
    return async () => ({ configDigest: `sha256:${digest([this.fleet.config ?? null, agent ?? null])}` });
  }
}
