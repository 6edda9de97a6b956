import type { ServerResponse } from "node:http";
import {
  classifyInboundRequest,
  INTERNAL_ERROR,
  INVALID_REQUEST,
  isJsonContentType,
  type JSONRPCMessage,
  PARSE_ERROR,
  readRequestBody,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { HEADER_MISMATCH, isFields, isRequest, MOST_MESSAGE_BYTES, say } from "./messages";
import { decodeHeader } from "./param-headers";
import type { Host, Relay } from "./relay";
import { StatelessHosts } from "./stateless-hosts";

/** `open` counts its HTTP requests that are under way, a stream that it listens on among them. */
type Session = { transport: WebStandardStreamableHTTPServerTransport; open: number; usedAt: number };

/** Each may be a process, and many hosts leave without ending their session. */
const MOST_SESSIONS = 100;
const IDLE_MS = 30 * 60_000;
const SWEEP_MS = 60_000;

export function problem(status: number, message: string, code: number = INVALID_REQUEST, id: unknown = null): Response {
  return Response.json({ jsonrpc: "2.0", id, error: { code, message } }, { status });
}

/** The hosts that come over HTTP. One with a session has a connection to the server to itself, and the rest share one. */
export class HttpHosts {
  readonly #sessions = new Map<string, Session>();
  readonly #relays = new Set<Promise<Relay>>();
  readonly #sweeper = setInterval(() => this.#sweep(), SWEEP_MS).unref();
  #stateless: Promise<StatelessHosts> | undefined;

  constructor(private readonly connect: (host: Host) => Promise<Relay>) {}

  async serve(request: Request, outgoing: ServerResponse): Promise<Response> {
    const header = (name: string): string | undefined => request.headers.get(name) ?? undefined;
    let body: unknown;
    if (request.method === "POST") {
      if (!isJsonContentType(header("content-type"))) return problem(415, "Content-Type must be application/json.");
      const read = await readRequestBody(request, MOST_MESSAGE_BYTES);
      if (read.tooLarge) return problem(413, `A message may have at most ${MOST_MESSAGE_BYTES / 2 ** 20} MiB.`);
      try {
        body = JSON.parse(read.text);
      } catch {
        return problem(400, "The body is not JSON.", PARSE_ERROR);
      }
    }
    const route = classifyInboundRequest({
      httpMethod: request.method,
      protocolVersionHeader: header("mcp-protocol-version"),
      mcpMethodHeader: header("mcp-method"),
      body,
    });
    const id = isFields(body) ? body.id : null;
    if (route.kind === "reject") return problem(route.httpStatus, route.message, route.code, id);
    if (route.kind === "modern") {
      if (namesAnother(header("mcp-name"), route.message))
        return problem(400, "The header Mcp-Name differs from the body.", HEADER_MISMATCH, id);
      return (await (this.#stateless ??= this.#openStateless())).serve(route.message, route.classification, request);
    }

    if (route.reason === "initialize") return this.#openSession(request, body, outgoing);
    const sessionId = header("mcp-session-id");
    if (!sessionId) return problem(400, "The header Mcp-Session-Id is required. Send initialize first.");
    const session = this.#sessions.get(sessionId);
    return session ? serveIn(session, request, body, outgoing) : problem(404, "That session has ended. Start another.");
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    await Promise.allSettled([...this.#relays].map(async (relay) => (await relay).stop()));
  }

  async #join(host: Host, onEnd: () => void): Promise<void> {
    const relay = this.connect(host);
    this.#relays.add(relay);
    void relay
      .then(({ ended }) => ended)
      .then(({ serverLost }) => serverLost && say("The MCP server has stopped, or has ended a session."))
      .catch(() => undefined)
      .finally(() => {
        this.#relays.delete(relay);
        onEnd();
      });
    await relay;
  }

  async #openStateless(): Promise<StatelessHosts> {
    const hosts = new StatelessHosts();
    await this.#join(hosts, () => (this.#stateless = undefined));
    return hosts;
  }

  async #openSession(request: Request, body: unknown, outgoing: ServerResponse): Promise<Response> {
    if (this.#sessions.size >= MOST_SESSIONS && !this.#endLongestIdle())
      return problem(503, `The proxy has ${MOST_SESSIONS} sessions at work. Try again later.`, INTERNAL_ERROR);
    const id = crypto.randomUUID();
    const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    const session = { transport, open: 0, usedAt: Date.now() };
    this.#sessions.set(id, session);
    await this.#join(transport, () => this.#sessions.delete(id));
    const response = await serveIn(session, request, body, outgoing);
    if (!response.ok) await transport.close();
    return response;
  }

  #idle(): [string, Session][] {
    return [...this.#sessions].filter(([, { open }]) => open === 0).sort(([, a], [, b]) => a.usedAt - b.usedAt);
  }

  #endLongestIdle(): boolean {
    const [oldest] = this.#idle();
    if (oldest) this.#end(...oldest);
    return oldest !== undefined;
  }

  #sweep(): void {
    for (const [id, session] of this.#idle()) if (Date.now() - session.usedAt > IDLE_MS) this.#end(id, session);
  }

  #end(id: string, { transport }: Session): void {
    this.#sessions.delete(id);
    void transport.close();
  }
}

function serveIn(session: Session, request: Request, parsedBody: unknown, outgoing: ServerResponse): Promise<Response> {
  if (!outgoing.closed) {
    session.open++;
    outgoing.once("close", () => Object.assign(session, { open: session.open - 1, usedAt: Date.now() }));
  }
  return session.transport.handleRequest(request, { parsedBody });
}

/** Whatever stands in front of the proxy may have judged the request by that header. */
function namesAnother(header: string | undefined, message: JSONRPCMessage): boolean {
  const { name, uri } = (isRequest(message) && message.params) || {};
  const named = name ?? uri;
  return header !== undefined && named !== undefined && decodeHeader(header) !== named;
}
