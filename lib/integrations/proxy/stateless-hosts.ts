import {
  isJsonContentType,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type MessageClassification,
  PerRequestHTTPServerTransport,
  ProtocolErrorCode,
  SUBSCRIPTION_ID_META_KEY,
  type Transport,
} from "@modelcontextprotocol/server";
import { CANCELLED, type Fields, isAnswer, isRequest } from "./messages";

type Exchange = { transport: PerRequestHTTPServerTransport; request: JSONRPCRequest; status?: number };

/** The SDK gives these errors their status only if they come at once, and here they come from the server. */
const STATUS_OF_ERROR: Record<number, number> = {
  [ProtocolErrorCode.MethodNotFound]: 404,
  [ProtocolErrorCode.UnsupportedProtocolVersion]: 400,
};

function withMeta<Part extends { _meta?: Fields }>(
  part: Part | undefined,
  key: string,
  value: unknown,
): Part | undefined {
  return part?._meta?.[key] === undefined ? part : { ...part, _meta: { ...part._meta, [key]: value } };
}

/**
 * Makes all the hosts that have no session look like one, so that they can share a server. Two of them may use the same
 * id or progress token, so each request goes on under one of its own, and what comes back is given the host's again.
 */
export class StatelessHosts implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly #exchanges = new Map<unknown, Exchange>();

  async start(): Promise<void> {}

  async serve(message: JSONRPCMessage, classification: MessageClassification, http: Request): Promise<Response> {
    if (!isRequest(message)) {
      // Such a host cancels by hanging up. The id in a notification could be anybody's.
      if ("method" in message && message.method !== CANCELLED) this.onmessage?.(message);
      return new Response(null, { status: 202 });
    }
    const id = crypto.randomUUID();
    const transport = new PerRequestHTTPServerTransport({ classification });
    const exchange: Exchange = { transport, request: message };
    this.#exchanges.set(id, exchange);
    transport.onmessage = () =>
      this.onmessage?.({ ...message, id, params: withMeta(message.params, "progressToken", id) });
    transport.onclose = () => {
      if (this.#exchanges.delete(id))
        this.onmessage?.({ jsonrpc: "2.0", method: CANCELLED, params: { requestId: id } });
    };
    await transport.start();
    const response = await transport.handleMessage(message, { request: http });
    const { status } = exchange;
    const isJson = isJsonContentType(response.headers.get("content-type"));
    return status && isJson ? new Response(response.body, { status, headers: response.headers }) : response;
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (isAnswer(message)) {
      const exchange = this.#exchanges.get(message.id);
      if (!exchange) return;
      this.#exchanges.delete(message.id);
      if ("error" in message) exchange.status = STATUS_OF_ERROR[message.error.code];
      const { id } = exchange.request;
      const own = "result" in message && { result: withMeta(message.result, SUBSCRIPTION_ID_META_KEY, id) };
      return exchange.transport.send({ ...message, ...own, id } as JSONRPCMessage);
    }
    const { progressToken, _meta } = message.params ?? {};
    const owner = progressToken ?? _meta?.[SUBSCRIPTION_ID_META_KEY];
    const exchange = owner === undefined ? this.#onlyExchange() : this.#exchanges.get(owner);
    if (!exchange) return;
    const { id, params: asked } = exchange.request;
    const params = withMeta(message.params, SUBSCRIPTION_ID_META_KEY, id);
    const restored = progressToken === undefined ? params : { ...params, progressToken: asked?._meta?.progressToken };
    await exchange.transport.send({ ...message, params: restored }, { relatedRequestId: id });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#exchanges.values()].map(({ transport }) => transport.close()));
    this.onclose?.();
  }

  /** A message that names no request, such as a line of a log, must not reach another host than its own. */
  #onlyExchange(): Exchange | undefined {
    const calls = [...this.#exchanges.values()].filter(({ request }) => request.method !== "subscriptions/listen");
    return calls.length === 1 ? calls[0] : undefined;
  }
}
