export type Chunks = AsyncIterable<Uint8Array>;

/** Safari cannot iterate a stream by itself. */
export async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

/** The first chunk, made at least `length` bytes long if the file is, and all the chunks again. */
export async function peek(
  chunks: Chunks,
  length: number,
): Promise<{ start: Uint8Array; all: Chunks; close(): Promise<void> }> {
  const rest = chunks[Symbol.asyncIterator]();
  let start: Uint8Array = new Uint8Array();
  while (start.length < length) {
    const next = await rest.next();
    if (next.done) break;
    start = start.length ? joined(start, next.value) : next.value;
  }
  const close = async (): Promise<void> => void (await rest.return?.());
  async function* all(): AsyncGenerator<Uint8Array> {
    try {
      yield start;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await close();
    }
  }
  return { start, all: all(), close };
}

export function joined(first: Uint8Array, second: Uint8Array): Uint8Array {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

const SLICE = 16 * 1024;

/**
 * Writes chunks to a stream, a slice at a time, and waits for each: `pipeTo` reads far ahead in Node. It never
 * rejects, since a failure reaches whoever reads the other end.
 */
export async function feed(chunks: Chunks, stream: WritableStream, onWritten?: (bytes: number) => void): Promise<void> {
  const writer = stream.getWriter();
  try {
    for await (const chunk of chunks) {
      for (let offset = 0; offset < chunk.length; offset += SLICE) {
        const slice = chunk.subarray(offset, offset + SLICE);
        await writer.write(slice);
        onWritten?.(slice.length);
      }
    }
    await writer.close();
  } catch (error) {
    await writer.abort(error).catch(() => undefined);
  }
}
