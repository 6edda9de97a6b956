import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/** For the encoding that the byte order mark at `start` names, or UTF-8. The decoder drops the mark. */
export function decoderFor(start: Uint8Array, options?: TextDecoderOptions): TextDecoder {
  return new TextDecoder(getBOMEncoding(start) ?? "utf-8", options);
}

/** Bytes that are not text become U+FFFD, or with `fatal` an error. */
export function decodeText(bytes: Uint8Array, options?: TextDecoderOptions): string {
  return decoderFor(bytes, options).decode(bytes);
}

/** As `decodeText`, piece by piece. The first chunk must hold the whole mark. */
export async function* decodeChunks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of chunks) yield (decoder ??= decoderFor(chunk)).decode(chunk, { stream: true });
  if (decoder) yield decoder.decode();
}
