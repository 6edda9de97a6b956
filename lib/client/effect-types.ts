import type { CommandOf } from "../contract/schema/commands";
import type { Effect } from "../contract/schema/manifest";
import type { CallOptions } from "./options";

export type EffectSpec = Omit<CommandOf<"effect.begin">, "type" | "params" | "sequence"> & {
  /** Any JSON. Stemma keeps only its digest, and refuses the same key with other params. */
  params?: unknown;
  /** For a branch with replicas. Each attempt spends a number, so give a function to allow more than one. */
  sequence?: number | (() => number | Promise<number>);
};

export type Attempt = {
  /** Pass it on to a provider that takes an idempotency key. */
  key: string;
  /** From 1. */
  attempt: number;
  /** Aborts when the lease ends. From then on another process may find the act absent and do it, so stop. */
  signal: AbortSignal;
};

/** Does the thing, and returns its receipt: any JSON. */
export type Act<Receipt> = (attempt: Attempt) => Receipt | Promise<Receipt>;

export type ReadbackResult<Receipt> =
  { outcome: "happened"; receipt: Receipt; evidence?: string } | { outcome: "absent"; evidence?: string };

/** Asks the outside world whether an attempt happened. If it cannot tell, it must throw. */
export type Readback<Receipt> = (effect: Effect) => ReadbackResult<Receipt> | Promise<ReadbackResult<Receipt>>;

export type EffectOptions<Receipt> = CallOptions & {
  readback?: Readback<Receipt>;
  /** Called if the act has to wait for a person. Throwing, or aborting `signal`, ends the wait and leaves the review open. */
  onReview?: (review: { id: string; url: string }) => unknown;
};
