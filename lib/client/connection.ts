import { type ErrorCode, StemmaError } from "./errors";
import { backoff, sleep } from "./sleep";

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

export type Query = Record<string, string | number | boolean | readonly string[] | null | undefined>;

type Call = WriteOptions & { query?: Query; body?: unknown };
type Failure = { error: StemmaError; retryAfterMs?: number };

const DEFAULT_URL = "http://127.0.0.1:3000";
const LONGEST_PAUSE_MS = 60_000;

const fromEnvironment = (name: string): string | undefined => globalThis.process?.env[name] || undefined;

const mayPass = ({ status }: StemmaError): boolean => status === undefined || status === 429 || status >= 500;

/** A path whose ids are escaped: route`/reviews/${id}`. */
export function route(parts: TemplateStringsArray, ...ids: string[]): string {
  return String.raw(parts, ...ids.map(encodeURIComponent));
}

function searchOf(query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => [value ?? []].flat().map((one) => [name, `${one}`]));
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : "";
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** One server and one token. Whatever it sends must be safe to send twice. */
export class Connection {
  readonly url: string;
  // Private at run time too, so that logging a client does not log its token.
  readonly #token: string;
  readonly #options: StemmaOptions;

  constructor(options: StemmaOptions) {
    const { url = fromEnvironment("STEMMA_URL") ?? DEFAULT_URL, token = fromEnvironment("STEMMA_TOKEN") } = options;
    if (!/^https?:\/\/[^@]+$/.test(url) || !URL.canParse(url)) {
      throw new TypeError(`Stemma's url, or STEMMA_URL, must be an address such as ${DEFAULT_URL}.`);
    }
    if (!token || !/^\s*[!-~]+\s*$/.test(token)) {
      throw new TypeError("Stemma needs a token, or STEMMA_TOKEN. Its page 'Connect an agent' issues one.");
    }
    this.url = url.replace(/(\/api\/v1)?\/*$/, "");
    this.#token = token.trim();
    this.#options = options;
  }

  as(token: string): Connection {
    return new Connection({ ...this.#options, url: this.url, token });
  }

  /** A write that the server carries out once, however often it arrives. */
  write<Answer>(path: string, { idempotencyKey = crypto.randomUUID(), ...call }: Call): Promise<Answer> {
    return this.send(path, { ...call, idempotencyKey });
  }

  /** A POST if there is a body, and otherwise a GET. */
  async send<Answer>(path: string, { query, body, signal, idempotencyKey }: Call = {}): Promise<Answer> {
    const { retries = 5 } = this.#options;
    const address = `${this.url}/api/v1${path}${searchOf(query)}`;
    const headers = new Headers({ authorization: `Bearer ${this.#token}` });
    if (idempotencyKey !== undefined) headers.set("idempotency-key", idempotencyKey);
    if (body !== undefined) headers.set("content-type", "application/json");
    const request = { method: body === undefined ? "GET" : "POST", headers, body: JSON.stringify(body) };

    for (let round = 0; ; round++) {
      const result = await this.#exchange(address, request, signal);
      if ("answer" in result) return result.answer as Answer;
      if (round >= retries || !mayPass(result.error)) throw result.error;
      const pause = Math.max(result.retryAfterMs ?? 0, backoff(round, 200, 5000));
      await sleep(Math.min(pause, LONGEST_PAUSE_MS), signal);
    }
  }

  async #exchange(address: string, request: RequestInit, given?: AbortSignal): Promise<{ answer: unknown } | Failure> {
    const { fetch: send = fetch, timeoutMs = 30_000 } = this.#options;
    const signal = AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(given ? [given] : [])]);
    given?.throwIfAborted();
    try {
      const response = await send(address, { ...request, redirect: "manual", signal });
      const json = jsonOf(await response.text());
      if (response.ok && json !== undefined) return { answer: json };
      const retryAfterMs = Number(response.headers.get("retry-after")) * 1000 || undefined;
      return { error: this.#refusal(response.status, json), retryAfterMs };
    } catch (cause) {
      given?.throwIfAborted();
      const message = `Cannot reach Stemma at ${this.url}. Check that it is running, and that the address is right.`;
      return { error: new StemmaError("unreachable", message, { cause }) };
    }
  }

  #refusal(status: number, problem: unknown): StemmaError {
    const { code, detail, ...details } = (problem ?? {}) as Record<string, unknown>;
    if (typeof code === "string" && typeof detail === "string") {
      return new StemmaError(code as ErrorCode, detail, { status, details });
    }
    // A proxy answers like this while the server behind it is down.
    if (status >= 500) return new StemmaError("unreachable", `${this.url} answered ${status}. Try again.`, { status });
    const message = `${this.url} answered ${status}, but not as Stemma does. Check the address.`;
    return new StemmaError("not-stemma", message, { status });
  }
}
