import { Refusal } from "@/lib/contract/refusal";

const MOST_DISCARDED = 64 * 2 ** 20;

/** The body's chunks. A body declared too large is refused at once, and any other when it passes the limit. */
export function boundedBody(request: Request, maxBytes: number): AsyncGenerator<Uint8Array, void> {
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge(maxBytes);
  return chunksOf(request, maxBytes);
}

/** The same request, for a handler that reads the body itself. */
export function withBoundedBody(request: Request, maxBytes: number): Request {
  const chunks = boundedBody(request, maxBytes);
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await chunks.return()),
  });
  const { url, method, headers, signal } = request;
  return new Request(url, { method, headers, signal, body, duplex: "half" } as RequestInit);
}

async function* chunksOf(request: Request, maxBytes: number): AsyncGenerator<Uint8Array, void> {
  const { body } = request;
  if (!body) return;
  const reader = body.getReader();
  try {
    for (let size = 0; ;) {
      const { done, value } = await reader.read().catch(() => {
        throw new Refusal("invalid-request", "The body was cut off. Send the request again.");
      });
      if (done) return;
      size += value.byteLength;
      if (size > maxBytes) throw tooLarge(maxBytes);
      yield value;
    }
  } finally {
    // What is left is thrown away. Unread, it would hold up the connection's next request; cancelled, it would close
    // the connection before the refusal is sent.
    discardRest(reader).catch(() => undefined);
  }
}

async function discardRest(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<void> {
  for (let size = 0; size < MOST_DISCARDED;) {
    const { done, value } = await reader.read();
    if (done) return;
    size += value.byteLength;
  }
  await reader.cancel();
}

function tooLarge(maxBytes: number): Refusal {
  const limit = maxBytes >= 2 ** 30 ? `${maxBytes / 2 ** 30} GiB` : `${maxBytes / 2 ** 20} MiB`;
  return new Refusal("too-large", `The body is over the limit of ${limit}. Send less at once.`);
}
