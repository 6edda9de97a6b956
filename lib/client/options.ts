import type { Plan } from "../contract/schema/plan";

export type StemmaOptions = {
  /** By default `STEMMA_URL`, or else `http://127.0.0.1:3000`. */
  url?: string;
  /** An agent's credential, or a token. By default `STEMMA_TOKEN`. */
  token?: string;
  /** How often to send a request again when the server is unreachable, busy or failing. By default 5. */
  retries?: number;
  /** How long to wait for each answer. By default 30 seconds. */
  timeoutMs?: number;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
};

export type CallOptions = { signal?: AbortSignal };

export type WriteOptions = CallOptions & {
  /** Each call makes its own, which covers its retries. Give one to cover a restart of your program too. */
  idempotencyKey?: string;
};

export type RequestOptions = WriteOptions & {
  /** Why, for the record. */
  reason?: string;
};

export type OperationOptions = RequestOptions & {
  /** Called if the operation has to wait for a person. Aborting `signal` ends the wait, and leaves the review open. */
  onReview?: (review: { id: string; url: string; plan: Plan }) => unknown;
};
