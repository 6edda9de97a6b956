import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

type Send = Parameters<StreamableHTTPClientTransport["send"]>;

/** Ties a `fetch` to the `send` that made it. It is taken off before the request leaves. */
const TAG = "stemma-send";

/** The SDK tells when a stream ends without the answer, but not when any other response lacks it. This does both. */
export class HttpTransport extends StreamableHTTPClientTransport {
  readonly #streaming: Set<string | null>;

  constructor(url: URL, given: Headers) {
    const streaming = new Set<string | null>();
    async function fetchNoting(address: string | URL, init?: RequestInit): Promise<Response> {
      const headers = new Headers(init?.headers);
      const tag = headers.get(TAG);
      headers.delete(TAG);
      const response = await fetch(address, { ...init, headers });
      const isStream = /^text\/event-stream/i.test(response.headers.get("content-type") ?? "");
      if (tag && isStream && response.status === 200) streaming.add(tag);
      return response;
    }
    super(url, { requestInit: { headers: given }, fetch: fetchNoting });
    this.#streaming = streaming;
  }

  override async send(message: Send[0], options?: Send[1]): Promise<void> {
    const tag = crypto.randomUUID();
    await super.send(message, { ...options, headers: { ...options?.headers, [TAG]: tag } });
    if (!this.#streaming.delete(tag)) options?.onRequestStreamEnd?.();
  }
}
