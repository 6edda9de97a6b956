import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type JSONRPCErrorResponse,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type JSONRPCResultResponse,
  PROTOCOL_VERSION_META_KEY,
} from "@modelcontextprotocol/server";

export type Fields = Record<string, unknown>;
export type Answer = JSONRPCResultResponse | JSONRPCErrorResponse;

export const MOST_MESSAGE_BYTES = 64 * 2 ** 20;
export const CANCELLED = "notifications/cancelled";
export const HEADER_MISMATCH = -32020;

const ENVELOPE_KEYS = [PROTOCOL_VERSION_META_KEY, CLIENT_INFO_META_KEY, CLIENT_CAPABILITIES_META_KEY];

// A transport has validated each message already, and the SDK's own guards would do it again.
export const isRequest = (message: JSONRPCMessage): message is JSONRPCRequest => "method" in message && "id" in message;
export const isAnswer = (message: JSONRPCMessage): message is Answer => !("method" in message);

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** From revision 2026-07-28 there is no handshake, and each request says who sends it. */
export const isStateless = ({ params }: JSONRPCRequest): boolean =>
  params?._meta?.[PROTOCOL_VERSION_META_KEY] !== undefined;

/** The params with which the proxy can make a request of its own, as the sender of this one. */
export function envelopeOf(request: JSONRPCRequest): Fields {
  if (!isStateless(request)) return {};
  return { _meta: Object.fromEntries(ENVELOPE_KEYS.map((key) => [key, request.params?._meta?.[key]])) };
}

export function errorAnswer({ id }: Pick<JSONRPCRequest, "id">, error: JSONRPCErrorResponse["error"]): Answer {
  return { jsonrpc: "2.0", id, error };
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Standard output carries only the protocol. */
export function say(words: string): void {
  console.error(`stemma: ${words}`);
}

export function complain(side: "host" | "server", error: Error): void {
  say(error.name === "ZodError" ? `Dropped a message from the ${side} that is not JSON-RPC.` : error.message);
}
