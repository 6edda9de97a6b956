import useSWR, { mutate, type SWRConfiguration, type SWRResponse } from "swr";
import { isStemmaError, StemmaError } from "@/lib/client/errors";
import { type Failure, mayPass } from "@/lib/client/failure";
import type { Answer, Input, JsonRoute } from "@/lib/client/routes";
import { Transport } from "@/lib/client/transport";
import { plainProblem } from "./plain-problem";

function explain(failure: Failure): string {
  if (failure.kind === "unreachable") return "Stemma cannot be reached. Check that it is running, then try again.";
  return failure.kind === "refused"
    ? plainProblem(failure.detail)
    : `The server answered ${failure.status}. Try again.`;
}

/** The transport as a page sets it up. Its calls end when `signal` does. */
export function pageTransport(signal?: AbortSignal): Transport {
  return new Transport({ url: "", explain, signal, skipsBlanks: true, buffersUploads: true });
}

/** Calls the API as whoever is signed in. */
export const api = pageTransport();

export function asProblem(error: unknown): StemmaError {
  if (isStemmaError(error)) return error;
  return new StemmaError("internal", error instanceof Error ? error.message : String(error));
}

/** Reads a route and keeps it fresh. A null input reads nothing. */
export function useApi<R extends JsonRoute & `GET ${string}`>(
  route: R,
  input: Input<R> | null,
  options?: SWRConfiguration<Answer<R>, StemmaError>,
): SWRResponse<Answer<R>, StemmaError> {
  const key = input && api.address(route, input);
  return useSWR(key, input && (() => api.call(route, input)), { shouldRetryOnError: mayPass, ...options });
}

/** SWR's filter passes over paged lists, so those that are on screen sign up here. */
export const pagedLists = new Set<() => Promise<unknown>>();

/** Reads again whatever is on screen. Call it after a write. */
export async function refreshAll(): Promise<void> {
  await Promise.all([mutate(() => true), ...[...pagedLists].map((refresh) => refresh())]);
}
