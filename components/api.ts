import useSWR, { mutate, type SWRConfiguration, type SWRResponse } from "swr";

// It lives apart because server components use it too, and they cannot import SWR.
export { withQuery } from "./with-query";

export const API_ROOT = "/api/v1";

/** An RFC 9457 problem document. `extensions` holds its other members, such as the new `plan`. */
export class ApiProblem extends Error {
  override readonly name = "ApiProblem";

  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly extensions: Record<string, unknown> = {},
  ) {
    super(detail);
  }
}

export function asProblem(error: unknown): ApiProblem {
  if (error instanceof ApiProblem) return error;
  return new ApiProblem(0, "internal", error instanceof Error ? error.message : String(error));
}

async function problemOf(response: Response): Promise<ApiProblem> {
  const { code, detail, ...extensions } = await response.json().catch(() => ({}));
  const fallback = `The server answered ${response.status}. Try again.`;
  return new ApiProblem(response.status, code ?? "internal", detail ?? fallback, extensions);
}

type CallOptions = { method?: string; body?: unknown; signal?: AbortSignal; headers?: Record<string, string> };

/** Calls `/api/v1<path>` as whoever is signed in: a POST when there is a body. Throws an `ApiProblem`. */
export async function api<T>(path: string, { method, body, signal, headers }: CallOptions = {}): Promise<T> {
  const hasBody = body !== undefined;
  const response = await fetch(API_ROOT + path, {
    method: method ?? (hasBody ? "POST" : "GET"),
    headers: { ...(hasBody && { "content-type": "application/json" }), ...headers },
    body: hasBody ? JSON.stringify(body) : undefined,
    signal,
  }).catch((error: unknown) => {
    if (signal?.aborted) throw error;
    throw new ApiProblem(0, "unreachable", "Stemma cannot be reached. Check that it is running, then try again.");
  });
  if (!response.ok) throw await problemOf(response);
  if (response.status === 204) return undefined as T;
  return response.headers.get("content-type")?.includes("json") ? response.json() : ((await response.text()) as T);
}

/** Reads `/api/v1<path>` and keeps it fresh. A null path reads nothing. */
export function useApi<T>(path: string | null, options?: SWRConfiguration<T, ApiProblem>): SWRResponse<T, ApiProblem> {
  return useSWR<T, ApiProblem>(path, (key: string) => api<T>(key), { shouldRetryOnError: mayPass, ...options });
}

export function mayPass(problem: ApiProblem): boolean {
  return problem.status === 0 || problem.status === 429 || problem.status >= 500;
}

/** Reads again whatever is on screen. Call it after a write. */
export async function refreshAll(): Promise<void> {
  await mutate(() => true);
}
