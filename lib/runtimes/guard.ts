import { type Act, type Agent, type Attempt, isStemmaError, NotPerformed, type Readback } from "../client";
import { matchesPattern } from "../contract/pattern";
import { keysOf, paramsOf } from "./act-key";
import { noteDoubt } from "./doubts";
import { forModel } from "./for-model";
import type { Dialect, GuardedCall } from "./guard-types";

export const PLAIN: Dialect = {
  reportsError: (result) => (result as { isError?: unknown } | null | undefined)?.isError === true,
  controlFlow: () => undefined,
  toReceipt: (result) => result,
  fromReceipt: (receipt) => receipt,
};

const RESUME_NOTE = `For the developer: if this tool interrupts only before it acts, gate it with interrupts: "before-acting".`;

/**
 * Takes one tool call through the gate, in any runtime. It returns the tool's result, or the first one if the call is
 * a repeat. What the tool throws comes through as it is, and a refusal is thrown in words that a model can act on.
 */
export async function guard<Result>(call: GuardedCall, act: Act<Result>): Promise<Result> {
  const { effect, signal, onReview } = call;
  requireAct(call);
  const keys = keysOf(call);
  const run = new ToolRun(call, act);
  try {
    const agent = typeof call.agent === "function" ? await call.agent() : call.agent;
    const { repeatable = [] } = call.policy ?? (await agent.policy({ signal }));
    const key = repeatable.some((pattern) => matchesPattern(pattern, effect.action)) ? keys.repeatable : keys.once;
    const spec = { ...effect, key, params: paramsOf(call) };
    const receipt = await agent.effect(spec, (attempt) => run.perform(agent, attempt), {
      signal,
      onReview,
      readback: run.readback(),
    });
    return (await run.resultFor(receipt)) as Result;
  } catch (error) {
    return run.endWith(error) as Result;
  }
}

function requireAct({ tool, effect }: GuardedCall): void {
  if (typeof effect?.action === "string" && typeof effect.target === "string") return;
  throw new TypeError(`The effect of '${tool}' must have an action and a target, both as text.`);
}

/** What the tool did, which the gate knows only as a receipt or as the lack of one. */
class ToolRun {
  readonly #dialect: Dialect;
  #succeeded?: { result: unknown; receipt: unknown };
  /** `told` is the error by which the gate heard of it. */
  #failed?: { told: unknown } & ({ result: unknown } | { thrown: unknown });

  constructor(
    private readonly call: GuardedCall,
    private readonly act: Act<unknown>,
  ) {
    this.#dialect = call.dialect ?? PLAIN;
  }

  async perform(agent: Agent, attempt: Attempt): Promise<unknown> {
    const { interrupts, onError } = this.call;
    let result: unknown;
    try {
      result = await this.act(attempt);
    } catch (thrown) {
      const steering = this.#dialect.controlFlow(thrown);
      const didNothing = interrupts === "before-acting" && steering === "interrupt";
      this.#failed = { thrown, told: didNothing ? new NotPerformed("The tool interrupted before it acted.") : thrown };
      if (!steering && !(thrown instanceof NotPerformed)) await noteDoubt(agent, attempt, thrown);
      throw this.#failed.told;
    }
    if (this.#dialect.reportsError(result)) {
      const Failure = onError === "absent" ? NotPerformed : Error;
      this.#failed = { result, told: new Failure("The tool reported an error.") };
      if (onError !== "absent") await noteDoubt(agent, attempt, this.#dialect.errorIn?.(result) ?? result);
      throw this.#failed.told;
    }
    this.#succeeded = { result, receipt: this.#dialect.toReceipt(result) };
    return this.#succeeded.receipt;
  }

  /** The gate answers a failure with the receipt that a readback finds. That must not swallow an interrupt. */
  readback(): Readback<unknown> | undefined {
    const { readback } = this.call;
    if (!readback) return undefined;
    return async (effect) => {
      const failed = this.#failed;
      if (failed && "thrown" in failed && this.#dialect.controlFlow(failed.thrown)) throw failed.thrown;
      const found = await readback(effect);
      return found?.outcome === "happened" ? { ...found, receipt: this.#dialect.toReceipt(found.receipt) } : found;
    };
  }

  /** Data is returned as it was stored, so that the first call and its repeats agree. */
  resultFor(receipt: unknown): unknown {
    const own = this.#succeeded;
    return own && !Object.is(own.result, own.receipt) ? own.result : this.#dialect.fromReceipt(receipt);
  }

  endWith(error: unknown): unknown {
    const failed = this.#failed;
    if (failed && failed.told === error) {
      if ("result" in failed) return failed.result;
      throw failed.thrown;
    }
    const { task, interrupts } = this.call;
    const inDoubtHere = isStemmaError(error, "effect-unconfirmed") && !error.details.effect?.elsewhere;
    throw forModel(error, inDoubtHere && task?.resumed && !interrupts ? RESUME_NOTE : undefined);
  }
}
