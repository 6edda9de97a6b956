import { Readable } from "node:stream";

export const NDJSON = "application/x-ndjson";

/** Streams one JSON value a line, reading no faster than the client does. */
export function ndjsonResponse(
  values: AsyncIterable<unknown> | Iterable<unknown>,
  headers: Record<string, string> = {},
): Response {
  async function* lines(): AsyncGenerator<Buffer> {
    for await (const value of values) yield Buffer.from(`${JSON.stringify(value)}\n`);
  }
  const body = Readable.toWeb(Readable.from(lines())) as ReadableStream<Uint8Array>;
  return new Response(body, { headers: { "content-type": NDJSON, ...headers } });
}
