import { IMPORT_LIMITS, PastLimit, TOO_LARGE } from "./limits";
import { type Chunks, joined } from "./streams";

const FRAME = 0xfd2fb528;
/** The last four bits of a skippable frame's mark may be anything. */
const SKIPPABLE = 0x184d2a5;
const RUN_OF_ONE_BYTE = 1;
const TOO_COSTLY = "It is compressed in a way that takes too much memory or time. Unpack it, and import that.";

const numberIn = (bytes: Uint8Array): number => bytes.reduceRight((sum, byte) => sum * 256 + byte, 0);

export function isZstd(start: Uint8Array): boolean {
  const mark = numberIn(start.subarray(0, 4));
  return mark === FRAME || mark >>> 4 === SKIPPABLE;
}

/**
 * The decoder allocates whatever window a frame asks for, and unpacks all that it is given at once. So each frame's
 * header is checked here, and the decoder gets one block at a time.
 */
export async function* unzstd(chunks: Chunks, onRead: (bytes: number) => void): Chunks {
  const { Decompress } = await import("fzstd");
  const source = new ByteSource(chunks[Symbol.asyncIterator](), onRead);
  // It also moves its whole window after each block, however small. Each byte that comes out pays for some of that.
  let allowance = 64 * IMPORT_LIMITS.zstdWindowBytes;
  try {
    while (await source.hasMore()) {
      const frame = await readFrameHeader(source);
      if (!frame) continue;
      if (frame.declaredSize > IMPORT_LIMITS.fileBytes) throw new PastLimit(TOO_LARGE);
      if (frame.window > IMPORT_LIMITS.zstdWindowBytes) throw new PastLimit(TOO_COSTLY);
      const unpacked: Uint8Array[] = [];
      const decoder = new Decompress((bytes) => void unpacked.push(bytes));
      decoder.push(frame.header);
      for (let isLast = false; !isLast;) {
        if ((allowance -= frame.window) < 0) throw new PastLimit(TOO_COSTLY);
        const header = await source.take(3);
        const fields = numberIn(header);
        isLast = (fields & 1) === 1;
        const size = ((fields >> 1) & 3) === RUN_OF_ONE_BYTE ? 1 : fields >> 3;
        decoder.push(joined(header, await source.take(size + (isLast ? frame.checksumSize : 0))), isLast);
        for (const bytes of unpacked.splice(0)) {
          allowance += 4096 * bytes.length;
          yield bytes;
        }
      }
    }
  } finally {
    await source.close();
  }
}

/** `declaredSize` is 0 if the frame does not say how much it unpacks to. */
type Frame = { header: Uint8Array; window: number; declaredSize: number; checksumSize: number };

/** As RFC 8878 lays it out. Undefined for a skippable frame, which is passed over. */
async function readFrameHeader(source: ByteSource): Promise<Frame | undefined> {
  const mark = await source.take(4);
  if (!isZstd(mark)) throw new Error("what follows is not zstd");
  if (numberIn(mark) !== FRAME) {
    for (let left = numberIn(await source.take(4)); left > 0; left -= 4096) await source.take(Math.min(left, 4096));
    return undefined;
  }
  const [flags = 0] = await source.take(1);
  if (flags & 3) throw new Error("it needs a zstd dictionary");
  const isOneSegment = (flags & 0x20) !== 0;
  const sizeBytes = flags >> 6 ? 2 ** (flags >> 6) : Number(isOneSegment);
  const rest = await source.take(sizeBytes + Number(!isOneSegment));
  const [descriptor = 0] = rest;
  const declaredSize = numberIn(rest.subarray(rest.length - sizeBytes)) + (sizeBytes === 2 ? 256 : 0);
  return {
    header: Uint8Array.of(...mark, flags, ...rest),
    window: isOneSegment ? declaredSize : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8),
    declaredSize,
    checksumSize: flags & 4,
  };
}

class ByteSource {
  private held: Uint8Array = new Uint8Array();

  constructor(
    private readonly chunks: AsyncIterator<Uint8Array>,
    private readonly onRead: (bytes: number) => void,
  ) {}

  async hasMore(length = 1): Promise<boolean> {
    while (this.held.length < length) {
      const next = await this.chunks.next();
      if (next.done) return false;
      this.held = joined(this.held, next.value);
    }
    return true;
  }

  async take(length: number): Promise<Uint8Array> {
    if (!(await this.hasMore(length))) throw new Error("unexpected end of file");
    const taken = this.held.subarray(0, length);
    this.held = this.held.subarray(length);
    this.onRead(length);
    return taken;
  }

  async close(): Promise<void> {
    await this.chunks.return?.();
  }
}
