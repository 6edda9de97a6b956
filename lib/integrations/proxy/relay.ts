import {
  INTERNAL_ERROR,
  INVALID_REQUEST,
  type JSONRPCMessage,
  type JSONRPCNotification,
  type JSONRPCRequest,
  type RequestId,
  type Transport,
} from "@modelcontextprotocol/server";
import pTimeout from "p-timeout";
import type { Gatekeeper } from "./gatekeeper";
import { type Answer, CANCELLED, complain, errorAnswer, isRequest, isStateless, messageOf, say } from "./messages";
import { NoAnswer } from "./no-answer";
import { OpenActs } from "./open-acts";
import { paramHeaders } from "./param-headers";
import { ToolList } from "./tool-list";
import type { Upstream } from "./upstream";

export type Host = Transport & { closeSSEStream?(id: RequestId): void };
type Exchange = { request: JSONRPCRequest; cancel: AbortController };

/** How long calls under way may go on once the proxy is to stop. A host waits only a few seconds before it kills. */
const GRACE_MS = 1000;

/** Joins one host to one connection to the server. It reads every message, and steps in only for `tools/call`. */
export class Relay {
  /** Resolves once both sides are closed, with whether it was the server that went first. */
  readonly ended: Promise<{ serverLost: boolean }>;
  readonly #exchanges = new Map<RequestId, Exchange>();
  readonly #work = new Map<Promise<void>, string>();
  readonly #tools: ToolList;
  readonly #openActs = new OpenActs();
  readonly #stopping = new AbortController();

  constructor(
    private readonly host: Host,
    private readonly server: Upstream,
    private readonly gatekeeper: Gatekeeper,
  ) {
    this.#tools = new ToolList(server);
    host.onmessage = (message) => this.#fromHost(message);
    host.onerror = (error) => complain("host", error);
    host.onclose = () => this.#stopping.abort();
    server.onMessage = (message) => this.#fromServer(message);
    server.onLost = () => this.#stopping.abort("lost");
    const { signal } = this.#stopping;
    this.ended = new Promise((resolve) => signal.addEventListener("abort", resolve))
      .then(() => this.#windDown())
      .then(() => ({ serverLost: signal.reason === "lost" }));
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.ended;
  }

  async #windDown(): Promise<void> {
    const calls = [...this.#work].filter(([, method]) => method === "tools/call").map(([work]) => work);
    await pTimeout(Promise.all(calls), { milliseconds: GRACE_MS, message: false });
    // Closing the server ends every request. Receipts that are on their way to Stemma are waited for.
    await Promise.all([this.server.close(), ...this.#work.keys()]);
    await pTimeout(this.#openActs.lateReceipts.handIn(), { milliseconds: GRACE_MS, message: false });
    await this.host.close();
  }

  #fromHost(message: JSONRPCMessage): void {
    if (isRequest(message)) {
      const work = this.#serve(message).finally(() => this.#work.delete(work));
      this.#work.set(work, message.method);
    } else if (!("method" in message)) this.server.tell(message);
    else if (message.method === "tools/call") say("Dropped a tools/call that has no id, and so can have no receipt.");
    else {
      const cancelled = message.method === CANCELLED && this.#exchanges.get(message.params?.requestId as RequestId);
      if (cancelled) cancelled.cancel.abort(message);
      else this.server.tell(message);
    }
  }

  #fromServer(message: JSONRPCRequest | JSONRPCNotification): void {
    if (message.method === "notifications/tools/list_changed") this.#tools.forget();
    this.#toHost(message, this.#carrierOf(message));
  }

  /** A host over HTTP may listen only on the streams of its own requests, and a pipe does not say which one is meant. */
  #carrierOf(message: JSONRPCRequest | JSONRPCNotification): RequestId | undefined {
    const requests = [...this.#exchanges.values()].map(({ request }) => request);
    if (message.method === "notifications/progress")
      return requests.find(({ params }) => params?._meta?.progressToken === message.params?.progressToken)?.id;
    if (!isRequest(message) && message.method !== "notifications/message") return undefined;
    return (requests.findLast(({ method }) => method === "tools/call") ?? requests.at(-1))?.id;
  }

  #toHost(message: JSONRPCMessage, relatedRequestId?: RequestId): void {
    // A host that has gone is noticed by its transport.
    this.host.send(message, { relatedRequestId }).catch(() => undefined);
  }

  async #serve(request: JSONRPCRequest): Promise<void> {
    const { id } = request;
    // One request's answer could otherwise be taken for another's receipt.
    if (this.#exchanges.has(id))
      return this.#toHost(errorAnswer(request, { code: INVALID_REQUEST, message: `The id ${id} is in use.` }));
    const cancel = new AbortController();
    this.#exchanges.set(id, { request, cancel });
    const answer = await this.#answer(request, cancel.signal).catch((error: unknown) =>
      errorAnswer(
        request,
        error instanceof NoAnswer ? error.forHost : { code: INTERNAL_ERROR, message: messageOf(error) },
      ),
    );
    this.#exchanges.delete(id);
    if (cancel.signal.aborted) this.host.closeSSEStream?.(id);
    else this.#toHost(answer);
  }

  async #answer(request: JSONRPCRequest, signal: AbortSignal): Promise<Answer> {
    if (request.method === "tools/call") return this.#callTool(request, signal);
    if (request.method === "tools/list") this.#tools.forget();
    const answer = await this.server.ask(request, { signal });
    await this.#openActs.watchTask(request, answer);
    return answer;
  }

  async #callTool(request: JSONRPCRequest, signal: AbortSignal): Promise<Answer> {
    const tool = await this.#tools.find(String(request.params?.name), request);
    const needsHeaders = this.server.isHttp && isStateless(request);
    const headers = needsHeaders ? paramHeaders(tool?.inputSchema, request.params?.arguments) : undefined;
    const stopping = this.#stopping.signal;
    const send = async (): Promise<Answer> => {
      if (stopping.aborted) throw new NoAnswer("The connection to the MCP server is closing.", false);
      return this.server.ask(request, { signal, headers });
    };
    return this.gatekeeper.answer({ request, tool, send, openActs: this.#openActs, signals: [signal, stopping] });
  }
}
