import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import compression from "compression";
import { createApi } from "../api/frame/api";
import { endpoints } from "../api/routes";
import { observeRequest } from "./observe";

type Middleware = (...exchange: [...Parameters<RequestListener>, next: () => void]) => void;

/** A doubled or a trailing slash is left to Next, which redirects it. */
export const isForTheApi = (url = ""): boolean => /^\/api\/v1(\/[^/?]+)*(\?|$)/.test(url);

/** The API on Node's own server, so that the gate does not pay for Next. */
export function apiListener(): RequestListener {
  const answer = getRequestListener(createApi(endpoints, observeRequest), {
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
