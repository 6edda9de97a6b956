import type { Page } from "../api/schemas/lineage";
import { errorOf, type Failure, failureOf, mayPass } from "./failure";
import type { WriteOptions } from "./options";
import type { Answer, FileRoute, Input, InputArgument, Item, JsonRoute, ListRoute, Route, Target } from "./routes";
import { backoff, sleep } from "./sleep";

/** As much of a `Response` as a call for JSON reads. */
export type Reply = Pick<Response, "ok" | "status" | "text"> & { headers: Pick<Headers, "get"> };

export type TransportOptions = {
  /** The server's address, without /api/v1. A page of its own gives none, and no token. */
  url: string;
  token?: string;
  /** The message of the `StemmaError` that a failed call throws. */
  explain: (failure: Failure) => string;
  /** How often to send a request again when the server is unreachable, busy or failing. By default, never. */
  retries?: number;
  /** How long to wait for each answer. By default, for ever. */
  timeoutMs?: number;
  /** Calls off every call. */
  signal?: AbortSignal;
  redirect?: RequestInit["redirect"];
  /** None of the routes that will be called answers 204, so whatever does is not Stemma. */
  needsContent?: boolean;
  /** Takes "" in a query to mean that nothing was given, as a form's empty field does. */
  skipsBlanks?: boolean;
  /** Reads a stream to its end before sending it, since a browser streams a request only over HTTP/2. */
  buffersUploads?: boolean;
  fetch?: (url: string, init: RequestInit) => Promise<Reply>;
};

type AnyInput = WriteOptions & {
  params?: Record<string, string>;
  query?: Record<string, unknown>;
  body?: unknown;
  contentType?: string;
};

type Outcome = { answer: unknown } | { failure: Failure; retryAfterMs?: number };
type Wanted = "json" | "response";

const LONGEST_PAUSE_MS = 60_000;

/** Calls the API by route. What a call takes and gives is typed from that route's definition. */
export class Transport {
  readonly url: string;
  // Private at run time too, so that logging a client does not log its token.
  readonly #options: TransportOptions;

  constructor(options: TransportOptions) {
    this.url = options.url;
    this.#options = options;
  }

  /** Throws a `StemmaError` unless the answer is a success. */
  call<R extends JsonRoute>(route: R, ...input: InputArgument<R>): Promise<Answer<R>>;
  call(route: string, input: AnyInput = {}): Promise<unknown> {
    return this.#send(route, input, "json");
  }

  /** The same for an answer that is not JSON. Its body is left unread. */
  open<R extends FileRoute>(route: R, ...input: InputArgument<R>): Promise<Response>;
  open(route: string, input: AnyInput = {}): Promise<unknown> {
    return this.#send(route, input, "response");
  }

  /** The page of a list that starts at `cursor`, or its first. */
  page<R extends ListRoute>(route: R, input: Input<R>, cursor: string | null): Promise<Answer<R> & Page<Item<R>>>;
  page(route: string, input: AnyInput, cursor: string | null): Promise<unknown> {
    return this.#send(route, { ...input, query: { ...input.query, cursor } }, "json");
  }

  /** Fetches page after page as they are read. */
  async *list<R extends ListRoute>(route: R, input: Input<R>): AsyncGenerator<Item<R>> {
    let cursor: string | null = null;
    do {
      const page: Page<Item<R>> = await this.page(route, input, cursor);
      yield* page.items;
      cursor = page.next;
    } while (cursor);
  }

  /** Where a call would go, for a link or a cache's key. */
  address<R extends Route>(route: R, target: Target<R> | Input<R>): string;
  address(route: string, target: AnyInput): string {
    return this.#address(route, target);
  }

  #address(route: string, { params = {}, query = {} }: AnyInput): string {
    const pattern = route.slice(route.indexOf("/"));
    const path = pattern.replaceAll(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(`${params[name]}`));
    const pairs = Object.entries(query)
      .flatMap(([name, value]) => [value ?? []].flat().map((one) => [name, `${one}`]))
      .filter(([, value]) => value !== "" || !this.#options.skipsBlanks);
    return `${this.url}/api/v1${path}${pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : ""}`;
  }

  async #request(route: string, { body, contentType, idempotencyKey }: AnyInput): Promise<RequestInit> {
    const { token, redirect, buffersUploads } = this.#options;
    const headers: Record<string, string> = {};
    if (token) headers.authorization = `Bearer ${token}`;
    if (idempotencyKey !== undefined) headers["idempotency-key"] = idempotencyKey;
    if (body !== undefined) headers["content-type"] = contentType ?? "application/json";
    const request = { method: route.slice(0, route.indexOf(" ")), headers, redirect };

    // Merely naming those two classes has Node load them, which a hook cannot afford.
    const isPlain = body === undefined || body?.constructor === Object;
    if (isPlain || !(body instanceof Blob || body instanceof ReadableStream))
      return { ...request, body: JSON.stringify(body) };
    const upload = { body: buffersUploads ? await new Response(body).blob() : body, duplex: "half" };
    return { ...request, ...upload };
  }

  async #send(route: string, input: AnyInput, wanted: Wanted): Promise<unknown> {
    const { retries = 0, explain } = this.#options;
    const signal = eitherOf(input.signal, this.#options.signal);
    const address = this.#address(route, input);
    const request = await this.#request(route, input);

    for (let round = 0; ; round++) {
      const outcome = await this.#exchange(address, request, wanted, signal);
      if ("answer" in outcome) return outcome.answer;
      const error = errorOf(outcome.failure, explain(outcome.failure));
      if (round >= retries || !mayPass(error)) throw error;
      const pause = Math.max(outcome.retryAfterMs ?? 0, backoff(round, 200, 5000));
      await sleep(Math.min(pause, LONGEST_PAUSE_MS), signal);
    }
  }

  async #exchange(address: string, request: RequestInit, wanted: Wanted, given?: AbortSignal): Promise<Outcome> {
    const { fetch: send = fetch, timeoutMs } = this.#options;
    const signal = eitherOf(given, timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs));
    given?.throwIfAborted();
    try {
      const response = await send(address, { ...request, signal });
      return response.ok && wanted === "response" ? { answer: response } : await this.#read(response);
    } catch (cause) {
      given?.throwIfAborted();
      return { failure: { kind: "unreachable", cause } };
    }
  }

  async #read(response: Reply): Promise<Outcome> {
    const { ok, status, headers } = response;
    const json = jsonOf(await response.text());
    if (status === 204 ? !this.#options.needsContent : ok && json !== undefined) return { answer: json };
    return { failure: failureOf(status, json), retryAfterMs: Number(headers.get("retry-after")) * 1000 || undefined };
  }
}

function eitherOf(one: AbortSignal | undefined, other: AbortSignal | undefined): AbortSignal | undefined {
  return one && other ? AbortSignal.any([one, other]) : (one ?? other);
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
