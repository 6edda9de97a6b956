import type { Database } from "./database";
import { IMPORT_LIMITS, PastLimit, TOO_LARGE, UnreadableFile } from "./limits";
import { type Chunks, chunksOf, feed, peek } from "./streams";
import { isZstd, unzstd } from "./zstd";

/** A file on disk or in the browser. */
export type InputFile = {
  /** As the user would write it. Warnings use this. */
  path: string;
  size: number;
  /** What tells it from every other file, and what changes whenever it does. */
  location: string;
  revision: string;
  chunks(): Chunks;
  blob(): Promise<Blob>;
  /** Only a SQLite file on disk has this. */
  database?(): Promise<Database>;
};

export type Unpacker = {
  /** Gets each plain file. One from an archive has the archive's path, a slash and its own. */
  file(path: string, chunks: Chunks): Promise<void>;
  failed(path: string, error: unknown): void;
  /** How many of the input file's own bytes have been read. */
  progress(bytes: number): void;
};

type Packed = { path: string; chunks: Chunks; depth: number; size?: number; blob?: () => Promise<Blob> };

type Decoder = (chunks: Chunks, onRead: (bytes: number) => void) => Chunks;

/** After this much, a file's rate of compression so far is trusted to say how large it will turn out. */
const ENOUGH_TO_PROJECT = 32 * 1024 * 1024;

const startsWith = (bytes: Uint8Array, text: string, offset = 0): boolean =>
  [...text].every((char, index) => bytes[offset + index] === char.charCodeAt(0));

/** Opens gzip, zstd, tar and zip, by content, and hands over what is inside. A plain file is handed over as it is. */
export async function unpack(input: InputFile, to: Unpacker): Promise<void> {
  let unpacked = 0;
  let entries = 0;
  let read = 0;

  async function* counted(chunks: Chunks, count: (bytes: number) => void): Chunks {
    for await (const chunk of chunks) {
      count(chunk.length);
      yield chunk;
    }
  }

  function spend(bytes: number): void {
    if ((unpacked += bytes) > IMPORT_LIMITS.fileBytes) throw new PastLimit(TOO_LARGE);
  }

  function openerOf(start: Uint8Array): ((packed: Packed) => Promise<void>) | null {
    if (startsWith(start, "\x1f\x8b")) return (packed) => decompress(packed, gunzip);
    if (isZstd(start)) return (packed) => decompress(packed, unzstd);
    if (startsWith(start, "PK\x03") || startsWith(start, "PK\x05")) return zip;
    return startsWith(start, "ustar", 257) ? tar : null;
  }

  async function open({ path, chunks, depth, size, blob }: Packed): Promise<void> {
    const { start, all } = await peek(chunks, 512);
    const opener = openerOf(start);
    if (!opener) return to.file(path, all);
    if (depth > IMPORT_LIMITS.archiveDepth) throw new PastLimit("It holds archives within archives, too deep to open.");
    await opener({ path, chunks: all, depth: depth + 1, size, blob });
  }

  async function entry(archive: Packed, name: string, chunks: Chunks): Promise<void> {
    if (++entries > IMPORT_LIMITS.archiveEntries) throw new PastLimit("It holds more than 200,000 files.");
    const path = `${archive.path}/${name.replace(/^\.?\//, "")}`;
    try {
      await open({ path, chunks, depth: archive.depth });
    } catch (error) {
      if (error instanceof PastLimit) throw error;
      to.failed(path, error);
    }
  }

  async function decompress({ path, chunks, depth, size = 0 }: Packed, decode: Decoder): Promise<void> {
    let taken = 0;
    let given = 0;
    const decoded = decode(chunks, (bytes) => (taken += bytes));
    const inflated = counted(decoded, (bytes) => {
      spend(bytes);
      given += bytes;
      if (given > ENOUGH_TO_PROJECT && (given / taken) * size > 1.5 * IMPORT_LIMITS.fileBytes)
        throw new PastLimit(TOO_LARGE);
    });
    await open({ path, chunks: inflated, depth });
  }

  async function tar(archive: Packed): Promise<void> {
    const { createTarDecoder } = await import("modern-tar");
    const { readable, writable } = createTarDecoder({ strict: true });
    void feed(archive.chunks, writable);
    const reader = readable.getReader();
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        const { header, body } = next.value;
        if (header.size > IMPORT_LIMITS.fileBytes) throw new PastLimit(TOO_LARGE);
        if (header.type === "file") await entry(archive, header.name, chunksOf(body));
        else await body.cancel();
      }
    } finally {
      await reader.cancel().catch(() => undefined);
    }
  }

  async function zip(archive: Packed): Promise<void> {
    const { BlobReader, ZipReader } = await import("@zip.js/zip.js/lib/zip-core-custom.js");
    const reader = new ZipReader(new BlobReader(await wholeOf(archive)), { useWebWorkers: false });
    const files = (await reader.getEntries()).filter((found) => !found.directory);
    const declared = files.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
    if (declared > IMPORT_LIMITS.fileBytes) throw new PastLimit(TOO_LARGE);
    if (files.some(({ encrypted }) => encrypted))
      throw new UnreadableFile("The zip is encrypted. Unpack it, and import the folder.");
    for (const file of files) {
      let fail: (error: unknown) => void = () => undefined;
      const pipe = new TransformStream<Uint8Array>({
        start: (controller) => void (fail = (error) => controller.error(error)),
      });
      file.getData(pipe.writable).catch(fail);
      await entry(archive, file.filename, counted(chunksOf(pipe.readable), spend));
      if (archive.blob) to.progress(Math.min(input.size, (read += file.compressedSize)));
    }
  }

  try {
    if (input.size > IMPORT_LIMITS.fileBytes)
      throw new PastLimit("The file is larger than 2 GiB, the most that Stemma reads.");
    const chunks = counted(input.chunks(), (bytes) => to.progress((read += bytes)));
    await open({ path: input.path, chunks, depth: 0, size: input.size, blob: () => input.blob() });
  } catch (error) {
    to.failed(input.path, error);
  }
}

const gunzip: Decoder = (chunks, onRead) => {
  const stream = new DecompressionStream("gzip");
  void feed(chunks, stream.writable, onRead);
  return chunksOf(stream.readable);
};

async function wholeOf({ chunks, blob }: Packed): Promise<Blob> {
  const parts: BlobPart[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if (blob) return blob();
    size += chunk.length;
    if (size > IMPORT_LIMITS.innerZipBytes)
      throw new PastLimit("It holds a large zip. Unpack it, and import that zip.");
    parts.push(chunk.slice());
  }
  return new Blob(parts);
}

/** A file that was chosen or dropped in the browser. */
export function fromBlob(path: string, blob: Blob, modified: number): InputFile {
  return {
    path,
    size: blob.size,
    location: path,
    revision: `${blob.size} ${modified}`,
    chunks: () => chunksOf(blob.stream()),
    blob: async () => blob,
  };
}
