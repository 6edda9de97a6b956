import { Refusal } from "@/lib/contract/refusal";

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
  });
  const { url, method, headers, signal } = request;
  return new Request(url, { method, headers, signal, body, duplex: "half" } as RequestInit);
}

async function* chunksOf(request: Request, maxBytes: number): AsyncGenerator<Uint8Array, void> {
  // The stream is never cancelled: that would close the connection before the refusal is sent.
  const reader = request.body?.getReader();
  let size = 0;
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      throw new Refusal("invalid-request", "The body was cut off. Send the request again.");
    });
    if (done) return;
    size += value.byteLength;
    if (size > maxBytes) throw tooLarge(maxBytes);
    yield value;
  }
}

function tooLarge(maxBytes: number): Refusal {
  const limit = maxBytes >= 2 ** 30 ? `${maxBytes / 2 ** 30} GiB` : `${maxBytes / 2 ** 20} MiB`;
  return new Refusal("too-large", `The body is over the limit of ${limit}. Send less at once.`);
}
