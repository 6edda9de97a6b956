import type { RequestListener } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import compression from "compression";
import { createApi } from "../api/frame/api";
import { endpoints } from "../api/routes";
import { observeRequest } from "./observe";

type Middleware = (...exchange: [...Parameters<RequestListener>, next: () => void]) => void;

/** A doubled or a trailing slash is left to Next, which redirects it. */
export const isForTheApi = (url = ""): boolean => /^\/api\/v1(\/[^/?]+)*(\?|$)/.test(url);

/** The API on Node's own server, so that the gate does not pay for Next. */
export function apiListener(): RequestListener {
  const api = createApi(endpoints, observeRequest);
  async function respond(request: Request, { incoming, outgoing }: HttpBindings): Promise<Response> {
    const reply = await api(request, incoming);
    if (reply instanceof Response) return reply;
    outgoing.writeHead(reply.status, reply.headers).end(reply.text);
    return RESPONSE_ALREADY_SENT;
  }
  const answer = getRequestListener((request, bindings) => respond(request, bindings as HttpBindings), {
    // Next shares this process, and needs the real `Request` and `Response`.
    overrideGlobalObjects: false,
    // A browser reads no refusal until its upload has ended, so the connection must outlast that.
    autoCleanupIncoming: false,
  });
  // A live feed is left alone, since compressing it would hold its events back.
  const compress = compression({
    filter: (request, response) =>
      !String(response.getHeader("content-type")).startsWith("text/event-stream") &&
      compression.filter(request, response),
  }) as Middleware;

  return (request, response) => {
    const { remoteAddress } = request.socket;
    if (remoteAddress && !request.headers["x-forwarded-for"]) request.rawHeaders.push("x-forwarded-for", remoteAddress);
    compress(request, response, () => void answer(request, response));
  };
}
