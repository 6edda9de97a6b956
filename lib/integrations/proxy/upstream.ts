import {
  type JSONRPCMessage,
  type JSONRPCNotification,
  type JSONRPCRequest,
  type RequestId,
  SdkHttpError,
  type Transport,
} from "@modelcontextprotocol/server";
import pTimeout from "p-timeout";
import { type Answer, CANCELLED, complain, type Fields, isAnswer, isStateless, say } from "./messages";
import { NoAnswer } from "./no-answer";

export type AskOptions = {
  /** Cancels the request. If its reason is the host's own notification, that is what the server gets. */
  signal?: AbortSignal;
  headers?: Record<string, string>;
};

const FAREWELL_MS = 1000;

/** One connection to the wrapped server. Each request ends in its answer or in `NoAnswer`. */
export class Upstream {
  /** Hears the server's own requests and notifications. */
  onMessage?: (message: JSONRPCRequest | JSONRPCNotification) => void;
  onLost?: () => void;
  readonly #waiting = new Map<RequestId, (outcome: Answer | NoAnswer) => void>();
  /** Over HTTP, a request could otherwise overtake the end of the handshake. */
  #handshake: Promise<unknown> | undefined;
  #ended = false;

  private constructor(private readonly transport: Transport & { terminateSession?(): Promise<void> }) {}

  static async open(transport: Transport): Promise<Upstream> {
    const upstream = new Upstream(transport);
    transport.onmessage = (message) => upstream.#receive(message);
    transport.onclose = () => upstream.#lose();
    await transport.start();
    transport.onerror = (error) => {
      // Whoever sent the request hears of a failure to send it.
      if (!upstream.#ended && !(error instanceof SdkHttpError || error instanceof TypeError)) complain("server", error);
    };
    return upstream;
  }

  get isHttp(): boolean {
    return this.transport.hasPerRequestStream === true;
  }

  /** Sends a notification, or the answer to a request of the server's. */
  tell(message: JSONRPCMessage): void {
    const sent = this.transport.send(message).catch((error: unknown) => {
      if (!this.#ended) say(`A message did not reach the server. ${NoAnswer.fromSending(error).message}`);
    });
    if (this.isHttp && "method" in message && message.method === "notifications/initialized")
      this.#handshake = sent.then(() => (this.#handshake = undefined));
  }

  async ask(request: JSONRPCRequest, { signal, headers }: AskOptions = {}): Promise<Answer> {
    if (this.#handshake) await this.#handshake;
    if (signal?.aborted) throw new NoAnswer("The call was cancelled before it was sent.", false);
    if (this.#ended) throw new NoAnswer("The MCP server has stopped.", false);

    const { id, method } = request;
    const stream = this.isHttp ? new AbortController() : undefined;
    const outcome = await new Promise<Answer | NoAnswer>((resolve) => {
      const end = (outcome: Answer | NoAnswer): void => {
        if (this.#waiting.get(id) === end) this.#waiting.delete(id);
        signal?.removeEventListener("abort", cancel);
        resolve(outcome);
      };
      const cancel = (): void => {
        end(new NoAnswer("The call was cancelled, or took too long.", true));
        // A stateless request over HTTP is cancelled by closing its stream, and in no other way.
        if (!stream || !isStateless(request)) this.tell(cancellation(id, signal?.reason));
        stream?.abort();
      };
      this.#waiting.set(id, end);
      signal?.addEventListener("abort", cancel);
      const onRequestStreamEnd = (): void => end(new NoAnswer("The MCP server hung up before it answered.", true));
      this.transport.send(request, { headers, requestSignal: stream?.signal, onRequestStreamEnd }).catch((error) => {
        end(NoAnswer.fromSending(error));
        // The server has forgotten the session, and only the host can start another.
        const isForgotten = error instanceof SdkHttpError && error.status === 404 && !isStateless(request);
        if (isForgotten && this.transport.sessionId) this.#lose();
      });
    });
    if (outcome instanceof NoAnswer) throw outcome;
    if (method === "initialize" && "result" in outcome)
      this.transport.setProtocolVersion?.(String(outcome.result.protocolVersion));
    return outcome;
  }

  /** A request of the proxy's own, under an id that no host has. */
  askOwn(method: string, params: Fields, options?: AskOptions): Promise<Answer> {
    return this.ask({ jsonrpc: "2.0", id: `stemma-${crypto.randomUUID()}`, method, params }, options);
  }

  /** Ends the session, or the process: by closing its input, then with SIGTERM, then with SIGKILL. */
  async close(): Promise<void> {
    this.#end("The proxy stopped before the MCP server answered.");
    const farewell = this.transport.terminateSession?.();
    if (farewell) await pTimeout(farewell, { milliseconds: FAREWELL_MS }).catch(() => undefined);
    await this.transport.close();
  }

  #receive(message: JSONRPCMessage): void {
    if (!isAnswer(message)) this.onMessage?.(message);
    else if (message.id !== undefined) this.#waiting.get(message.id)?.(message);
  }

  #lose(): void {
    if (this.#ended) return;
    this.#end("The MCP server stopped before it answered.");
    this.onLost?.();
  }

  #end(why: string): void {
    this.#ended = true;
    for (const end of this.#waiting.values()) end(new NoAnswer(why, true));
  }
}

function cancellation(requestId: RequestId, reason: unknown): JSONRPCNotification {
  const given = reason as JSONRPCNotification | undefined;
  return given?.method === CANCELLED ? given : { jsonrpc: "2.0", method: CANCELLED, params: { requestId } };
}
