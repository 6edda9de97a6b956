import type { Failure } from "../client/failure";
import { Transport, type TransportOptions } from "../client/transport";
import { type ServerAddress, serverAddress } from "./server-address";

type Options = Pick<TransportOptions, "timeoutMs" | "fetch"> & { address?: ServerAddress };

/** The transport as commands and hooks set it up. */
export function serverTransport({ address = serverAddress(), ...options }: Options = {}): Transport {
  // Following a redirect would make `fetch` keep a copy of a streamed body.
  return new Transport({ ...address, ...options, redirect: "error", explain: (failure) => explain(address, failure) });
}

function explain({ url, token }: ServerAddress, failure: Failure): string {
  if (failure.kind === "unreachable") {
    const cure = "Start it with 'stemma serve' ('npm start' in a clone), or set STEMMA_URL to its address.";
    return `Cannot reach Stemma at ${url} (${reasonOf(failure.cause as Error)}). ${cure}`;
  }
  if (failure.kind === "not-stemma")
    return `${url} answered ${failure.status}, but not as Stemma does. Check STEMMA_URL.`;
  const unauthenticated = token
    ? `${url} refused the token. ${failure.detail} Set STEMMA_TOKEN to another.`
    : `${url} needs a token. Set STEMMA_TOKEN to one from its Settings.`;
  return `${failure.status === 401 ? unauthenticated : failure.detail} (${failure.code})`;
}

function reasonOf(error: Error): string {
  const cause = (error.cause ?? error) as NodeJS.ErrnoException;
  return typeof cause.code === "string" ? cause.code : cause.message;
}
