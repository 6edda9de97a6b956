import { AsyncLocalStorage } from "node:async_hooks";
import { type Delegation, delegateOf, type Participant } from "../participant";
import type { Ending, Participants } from "../participants";
import { isStream } from "./outputs";
import type { Execute } from "./sdk-types";

export type ToolCall = { by: Participant; tool: string; callId: string; signal?: AbortSignal };

type UnderWay = ToolCall & { delegations: Delegation[] };

/**
 * Knows which tool call the running code belongs to. Each tool is tied to its participant, and only its own call is
 * followed from there: a run's stream may be read from anywhere, so its surroundings prove nothing.
 */
export class ToolCalls {
  readonly #present = new AsyncLocalStorage<UnderWay>();

  constructor(private readonly participants: Participants) {}

  get present(): ToolCall | undefined {
    return this.#present.getStore();
  }

  /** A delegate that is retired when the present call ends. */
  delegate(name: string): Participant | undefined {
    const call = this.#present.getStore();
    if (!call) return undefined;
    const delegate = delegateOf(call.by, call.callId, name);
    call.delegations.push(delegate.delegation);
    this.participants.begin(delegate.delegation);
    return delegate;
  }

  tie(execute: Execute, tool: string, by: Participant): Execute {
    return (input, options) => {
      const call = { by, tool, callId: options.toolCallId, signal: options.abortSignal, delegations: [] };
      let output: unknown;
      try {
        output = this.#present.run(call, execute, input, options);
      } catch (error) {
        output = Promise.reject(error);
      }
      return isStream(output) ? this.#stream(call, output) : this.#result(call, output);
    };
  }

  async #result(call: UnderWay, output: unknown): Promise<unknown> {
    let ending: Ending = "failed";
    try {
      const result = await output;
      ending = "returned";
      return result;
    } finally {
      await this.#end(call, ending);
    }
  }

  async *#stream(call: UnderWay, output: AsyncIterable<unknown>): AsyncGenerator<unknown> {
    const steps = output[Symbol.asyncIterator]();
    // A generator runs in the surroundings of whoever asks for its next value.
    const next = (): Promise<IteratorResult<unknown>> => this.#present.run(call, () => steps.next());
    let ending: Ending = "failed";
    try {
      yield* { [Symbol.asyncIterator]: () => ({ next, return: steps.return?.bind(steps) }) };
      ending = "returned";
    } finally {
      await this.#end(call, ending);
    }
  }

  async #end({ delegations }: UnderWay, ending: Ending): Promise<void> {
    for (const delegation of delegations) await this.participants.end(delegation, ending);
  }
}
