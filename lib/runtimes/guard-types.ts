import type { EffectOptions } from "@/lib/client/effect-types";
import type { Agent, CallOptions, EffectSpec, Policy, Readback } from "../client";

/** The act that a call stands for. `params` defaults to the call's input, and `key` to a digest of the act. */
export type ActDescription = Omit<EffectSpec, "key" | "repeatOf"> & { key?: string };

/** What a tool's schema gives. A JSON Schema does not tell the compiler. */
export type ParsedBy<Schema> = Schema extends { "~standard": { types?: { output: infer Parsed } } }
  ? Parsed
  : Record<string, unknown>;

export type GuardRules = {
  /** Finds out whether an act that is in doubt happened. Its receipt is what the tool would have returned. */
  readback?: Readback<unknown>;
  /** Say `"absent"` if a result that reports an error means that nothing was done. By default it leaves a doubt. */
  onError?: "absent" | "unconfirmed";
  /** Say `"before-acting"` if the tool interrupts only before it has done anything. Its resume can then go on. */
  interrupts?: "before-acting";
};

/** How a runtime's tools fail, pause and answer. Without one, a result is JSON, and an error if it has `isError`. */
export type Dialect = {
  reportsError(result: unknown): boolean;
  /** The part of such a result that says what went wrong. By default it is the `content`. */
  errorIn?(result: unknown): unknown;
  /** Whether something thrown steers the run instead of failing it. */
  controlFlow(thrown: unknown): "interrupt" | "other" | undefined;
  /** The JSON to store for a result that is more than data, or else that very result. */
  toReceipt(result: unknown): unknown;
  fromReceipt(receipt: unknown): unknown;
};

/** One attempt at one task of a run. `calls` starts empty, and the guard counts in it. */
export type TaskAttempt = { id: string; calls: Map<string, number>; resumed?: boolean };

export type GuardedCall = GuardRules &
  CallOptions & {
    /** Who acts. Give a function if finding that out can fail, so that the failure is put to the model too. */
    agent: Agent | (() => Agent | Promise<Agent>);
    /** Hears that the act waits for a person. By default the call then waits too; throw to pause the run instead. */
    onReview?: EffectOptions<unknown>["onReview"];
    /** The policy, if it is known already. That saves a request; only its `repeatable` is read. */
    policy?: Policy;
    /** The tool's name. */
    tool: string;
    input: unknown;
    effect: ActDescription;
    /** The id that the model gave this tool call. */
    callId?: string;
    /** The task that makes the call, if a resume runs it again from its start. */
    task?: TaskAttempt;
    dialect?: Dialect;
  };
