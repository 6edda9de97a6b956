import { Readable } from "node:stream";
import { inspect } from "node:util";
import { endpoints as allEndpoints } from "@/lib/api/routes";
import { ensureAdminToken } from "@/lib/auth/admin-token";
import { Transport } from "@/lib/client/transport";
import type { Role } from "@/lib/contract/caller";
import { createApi } from "../frame/api";
import type { Endpoint } from "../frame/endpoint";
import { asResponse } from "../frame/reply";
import { API_ROOT, createRouter } from "../frame/router";

export const TEST_ORIGIN = "http://stemma.test";

type Options = {
  /** The admin token unless given. Null sends none. */
  token?: string | null;
  headers?: Record<string, string>;
  endpoints?: Endpoint[];
};

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into answers freely
export type TestAnswer = { status: number; headers: Headers; text: string; body: any };

/** Calls the API in this process; pair it with `useScratchDatabase()`. Each answer is held to its declared schema. */
export function apiClient(options: Options = {}) {
  const { endpoints = allEndpoints } = options;
  const answerTo = createApi(endpoints);
  const api = async (request: Request) => asResponse(await answerTo(request, request.body ?? Readable.from([])));
  const findRoute = createRouter(endpoints);

  /** Text, bytes and streams are sent as they are, and anything else as JSON. */
  async function send(method: string, path: string, body?: unknown, headers = {}): Promise<TestAnswer> {
    const { token = ensureAdminToken() } = options;
    const raw = typeof body === "string" || body instanceof Uint8Array || body instanceof ReadableStream;
    const request = new Request(TEST_ORIGIN + API_ROOT + path, {
      method,
      headers: {
        host: "stemma.test",
        ...(token && { authorization: `Bearer ${token}` }),
        ...options.headers,
        ...headers,
      },
      body: raw ? body : JSON.stringify(body),
      duplex: "half",
    } as RequestInit);
    const response = await api(request);
    const text = await response.text();
    const isJson = /[/+]json/.test(response.headers.get("content-type") ?? "");
    const answer = { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : text };
    if (response.ok && path !== "/openapi.json" && !path.includes("format=csv"))
      checkDeclared(findRoute(method, new URL(request.url).pathname).endpoint, answer);
    return answer;
  }

  /** The body of an answer that must be a success. */
  async function ok(method: string, path: string, body?: unknown) {
    const answer = await send(method, path, body);
    if (answer.status >= 300) throw new Error(`${method} ${path} answered ${answer.status}: ${answer.text}`);
    return answer.body;
  }

  /** Goes through `send`, so that its answers are held to their schemas too. */
  const transport = new Transport({
    url: "",
    explain: (failure) => (failure.kind === "refused" ? failure.detail : inspect(failure)),
    async fetch(address, { method = "GET", body, headers }) {
      const answer = await send(method, address.slice(API_ROOT.length), body, Object.fromEntries(new Headers(headers)));
      return new Response(answer.text || null, { status: answer.status, headers: answer.headers });
    },
  });

  return {
    send,
    transport,
    get: (path: string) => ok("GET", path),
    post: (path: string, body?: unknown) => ok("POST", path, body),
    /** The API as a `fetch`, for clients that take one. */
    fetch: (input: string | URL | Request, init?: RequestInit) => api(new Request(input, init)),
    as: (token: string | null) => apiClient({ ...options, token }),
    async asRole(role: Role, fields: { name?: string; label?: string; fleet?: string } = {}) {
      const { token } = await apiClient().post("/tokens", { name: `${role} desk`, role, ...fields });
      return apiClient({ ...options, token });
    },
  };
}

function checkDeclared({ method, path, answers }: Endpoint, { status, body }: TestAnswer) {
  const declared = answers[status];
  if (declared === undefined) throw new Error(`${method} ${path} answered ${status}, which it does not declare`);
  if (!declared || typeof declared !== "object" || !("safeParse" in declared)) return;
  const { error } = declared.safeParse(body);
  if (error) throw new Error(`${method} ${path} answered outside its schema: ${error.message}`);
}
