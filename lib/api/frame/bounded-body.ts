import { Refusal } from "@/lib/contract/refusal";

const MOST_DISCARDED = 64 * 2 ** 20;

/** A request's body, as it arrives. */
export type Chunks = AsyncIterable<Uint8Array>;

/** A body declared too large is refused at once, and any other when it passes the limit. */
export function boundedBody({ headers }: Request, chunks: Chunks, maxBytes: number): Chunks {
  if (Number(headers.get("content-length")) > maxBytes) throw tooLarge(maxBytes);
  return upTo(maxBytes, chunks[Symbol.asyncIterator]());
}

/** The same request, for a handler that reads the body itself. */
export function withBody({ url, method, headers }: Request, body: Chunks): Request {
  return new Request(url, { method, headers, body, duplex: "half" } as unknown as RequestInit);
}

async function* upTo(maxBytes: number, chunks: AsyncIterator<Uint8Array>): Chunks {
  let ended = false;
  try {
    for (let size = 0; ;) {
      const next = await chunks.next().catch(() => {
        throw new Refusal("invalid-request", "The body was cut off. Send the request again.");
      });
      ended = next.done ?? false;
      if (next.done) return;
      size += next.value.byteLength;
      if (size > maxBytes) throw tooLarge(maxBytes);
      yield next.value;
    }
  } finally {
    // What is left is thrown away. Unread, it would hold up the connection's next request; cancelled, it would close
    // the connection before the refusal is sent.
    if (!ended) discardRest(chunks).catch(() => undefined);
  }
}

async function discardRest(chunks: AsyncIterator<Uint8Array>): Promise<void> {
  for (let size = 0; size < MOST_DISCARDED;) {
    const { done, value } = await chunks.next();
    if (done) return;
    size += value.byteLength;
  }
  await chunks.return?.();
}

function tooLarge(maxBytes: number): Refusal {
  const limit = maxBytes >= 2 ** 30 ? `${maxBytes / 2 ** 30} GiB` : `${maxBytes / 2 ** 20} MiB`;
  return new Refusal("too-large", `The body is over the limit of ${limit}. Send less at once.`);
}
