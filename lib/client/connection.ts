import type { Failure } from "./failure";
import type { StemmaOptions, WriteOptions } from "./options";
import { Transport } from "./transport";

const DEFAULT_URL = "http://127.0.0.1:3000";

const fromEnvironment = (name: string): string | undefined => globalThis.process?.env[name] || undefined;

function explain(url: string, failure: Failure): string {
  if (failure.kind === "refused") return failure.detail;
  if (failure.kind === "unreachable") {
    return `Cannot reach Stemma at ${url}. Check that it is running, and that the address is right.`;
  }
  return failure.status >= 500
    ? `${url} answered ${failure.status}. Try again.`
    : `${url} answered ${failure.status}, but not as Stemma does. Check the address.`;
}

/** The transport as the SDK sets it up. It tries again, so whatever it sends must be safe to send twice. */
export class Connection extends Transport {
  readonly #given: StemmaOptions;

  constructor(given: StemmaOptions) {
    const { url: address = fromEnvironment("STEMMA_URL") ?? DEFAULT_URL, token = fromEnvironment("STEMMA_TOKEN") } =
      given;
    if (!/^https?:\/\/[^@]+$/.test(address) || !URL.canParse(address)) {
      throw new TypeError(`Stemma's url, or STEMMA_URL, must be an address such as ${DEFAULT_URL}.`);
    }
    if (!token || !/^\s*[!-~]+\s*$/.test(token)) {
      throw new TypeError("Stemma needs a token, or STEMMA_TOKEN. Its page 'Connect an agent' issues one.");
    }
    const url = address.replace(/(\/api\/v1)?\/*$/, "");
    const { retries = 5, timeoutMs = 30_000, fetch } = given;
    super({
      url,
      token: token.trim(),
      retries,
      timeoutMs,
      fetch,
      redirect: "manual",
      needsContent: true,
      explain: (failure) => explain(url, failure),
    });
    this.#given = given;
  }

  as(token: string): Connection {
    return new Connection({ ...this.#given, url: this.url, token });
  }
}

/** The options of a write that the server carries out once, however often it arrives. */
export function once({ idempotencyKey = crypto.randomUUID(), signal }: WriteOptions = {}): WriteOptions {
  return { idempotencyKey, signal };
}
