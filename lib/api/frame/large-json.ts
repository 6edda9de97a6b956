import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";

/** A value's JSON in pieces. What lies deeper than `depth` is one piece. */
function* piecesOf(value: unknown, depth: number): Generator<string> {
  if (depth === 0 || typeof value !== "object" || value === null) return yield JSON.stringify(value) ?? "null";
  const isList = Array.isArray(value);
  const members = Object.entries(value).filter(([, member]) => isList || member !== undefined);
  yield isList ? "[" : "{";
  for (const [index, [name, member]] of members.entries()) {
    yield `${index > 0 ? "," : ""}${isList ? "" : `${JSON.stringify(name)}:`}`;
    yield* piecesOf(member, depth - 1);
  }
  yield isList ? "]" : "}";
}

const CHUNK_LENGTH = 256 * 1024;

/** For plain data that would take long to write out. Other requests are answered between its chunks. */
export function largeJsonResponse(status: number, body: object, depth: number): Response {
  async function* chunks(): AsyncGenerator<Buffer> {
    let text = "";
    for (const piece of piecesOf(body, depth)) {
      text += piece;
      if (text.length < CHUNK_LENGTH) continue;
      yield Buffer.from(text);
      text = "";
      await nextTurn();
    }
    yield Buffer.from(text);
  }
  const stream = Readable.toWeb(Readable.from(chunks(), { objectMode: false })) as ReadableStream<Uint8Array>;
  return new Response(stream, { status, headers: { "content-type": "application/json" } });
}
