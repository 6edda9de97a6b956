import { requireWholeStore } from "@/lib/auth/admission";
import { authenticate, refuseOtherSites } from "@/lib/auth/authenticate";
import { type Caller, requireRole } from "@/lib/contract/caller";
import { type Answer, type Endpoint, endpoint } from "./endpoint";
import { refusalFor } from "./failure";
import { readInput } from "./input";
import { jsonResponse } from "./json-response";
import { openApiDocument } from "./openapi";
import { API_SECURITY_HEADERS } from "./page-headers";
import { problemResponse } from "./problem";
import { createRouter } from "./router";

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
      handle: () => jsonResponse((document ??= openApiDocument(all)), { status: 200 }),
    }),
    ...endpoints,
  ];
  return all;
}

/** Serves the endpoints: find the route, admit the caller, read the input, and only then run the handler. */
export function createApi(
  endpoints: readonly Endpoint[],
  onAnswered?: (record: RequestRecord) => void,
): (request: Request) => Promise<Response> {
  const findRoute = createRouter(withOpenApi(endpoints));

  return async (request) => {
    const started = performance.now();
    const { method } = request;
    let route = "unmatched";
    let code: string | undefined;
    let response: Response;
    try {
      const url = new URL(request.url);
      const { endpoint, encodedParams } = findRoute(method, url.pathname);
      route = endpoint.path;
      const caller = await admit(endpoint, request);
      response = toResponse(
        await endpoint.handle({ caller, ...(await readInput(endpoint, request, url, encodedParams)) }),
      );
    } catch (error) {
      const refusal = refusalFor(error, `${method} ${route}`);
      code = refusal.code;
      response = problemResponse(refusal);
    }
    for (const [name, value] of Object.entries(API_SECURITY_HEADERS)) {
      if (!response.headers.has(name)) response.headers.set(name, value);
    }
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

function toResponse(answer: Answer): Response {
  if (answer instanceof Response) return answer;
  const { status, body, headers } = answer;
  return body === undefined ? new Response(null, { status, headers }) : jsonResponse(body, { status, headers });
}
