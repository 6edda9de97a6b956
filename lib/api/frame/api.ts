import { requireWholeStore } from "@/lib/auth/admission";
import { authenticate, refuseOtherSites } from "@/lib/auth/authenticate";
import { type Caller, requireRole } from "@/lib/contract/caller";
import { type Answer, type Endpoint, endpoint } from "./endpoint";
import { refusalFor } from "./failure";
import { readInput } from "./input";

import { openApiDocument } from "./openapi";
import { API_SECURITY_HEADERS } from "./page-headers";
import { problemReply } from "./problem";
import { jsonReply, type Reply } from "./reply";
import { createRouter } from "./router";
import type { Chunks } from "./bounded-body";

/** The route is a pattern, so it holds no user's text. */
export type RequestRecord = { method: string; route: string; status: number; code?: string; seconds: number };

/** The given endpoints, and the one that describes them. */
export function withOpenApi(endpoints: readonly Endpoint[]): Endpoint[] {
  let document: object | undefined;
  const all: Endpoint[] = [
    endpoint({
      method: "GET",
      path: "/openapi.json",
      summary: "This API as an OpenAPI 3.1 document",
      access: "public",
      answers: { 200: "application/json" },
      handle: () => Response.json((document ??= openApiDocument(all))),
    }),
    ...endpoints,
  ];
  return all;
}

/** Serves the endpoints: find the route, admit the caller, read the input, and only then run the handler. */
export function createApi(
  endpoints: readonly Endpoint[],
  onAnswered?: (record: RequestRecord) => void,
): (request: Request, chunks: Chunks) => Promise<Reply | Response> {
  const findRoute = createRouter(withOpenApi(endpoints));

  return async (request, chunks) => {
    const started = performance.now();
    const { method } = request;
    let route = "unmatched";
    let code: string | undefined;
    let response: Reply | Response;
    try {
      const url = new URL(request.url);
      const { endpoint, encodedParams } = findRoute(method, url.pathname);
      route = endpoint.path;
      const caller = await admit(endpoint, request);
      const input = await readInput(endpoint, { request, chunks, url, encodedParams });
      response = replyWith(await endpoint.handle({ caller, ...input }));
    } catch (error) {
      const refusal = refusalFor(error, `${method} ${route}`);
      code = refusal.code;
      response = problemReply(refusal);
    }
    addSecurityHeaders(response);
    const seconds = (performance.now() - started) / 1000;
    onAnswered?.({ method, route, status: response.status, code, seconds });
    return response;
  };
}

async function admit({ access, storeWide, method, path }: Endpoint, request: Request): Promise<Caller | null> {
  if (access === "public") {
    if (method !== "GET") refuseOtherSites(request.headers);
    return null;
  }
  const caller = await authenticate(request);
  if (access !== "signed-in") requireRole(caller, access, `call ${method} ${path}`);
  if (storeWide) requireWholeStore(caller, `call ${method} ${path}`);
  return caller;
}

function replyWith(answer: Answer): Reply | Response {
  if (answer instanceof Response) return answer;
  const { status, body, headers } = answer;
  if (body === undefined) return new Response(null, { status, headers });
  return headers ? Response.json(body, { status, headers }) : jsonReply(status, body);
}

function addSecurityHeaders(response: Reply | Response): void {
  for (const [name, value] of Object.entries(API_SECURITY_HEADERS)) {
    if (!(response instanceof Response)) response.headers[name] ??= value;
    else if (!response.headers.has(name)) response.headers.set(name, value);
  }
}
