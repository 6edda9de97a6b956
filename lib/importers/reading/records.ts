import { decodeChunks } from "./decode";
import { lineRecords } from "./line-records";
import type { Splitter } from "./lines";
import type { RecordSink } from "./record-sink";
import { spanningRecords } from "./spanning-records";
import { tryParse } from "./try-parse";

/** How much text is looked at to tell how the records are laid out. */
const SAMPLE_LENGTH = 64 * 1024;

/** Reads JSON records however they were saved. A record that cannot be read is reported, and costs only itself. */
export async function readRecords(chunks: AsyncIterable<Uint8Array>, sink: RecordSink): Promise<void> {
  let splitter: Splitter | undefined;
  let sample = "";
  const start = (): Splitter => {
    const chosen = spansLines(sample) ? spanningRecords(sink) : lineRecords(sink);
    chosen.write(sample);
    return chosen;
  };
  for await (const text of decodeChunks(chunks)) {
    if (splitter) splitter.write(text);
    else if ((sample += text).length >= SAMPLE_LENGTH) splitter = start();
  }
  (splitter ?? start()).end();
}

function spansLines(sample: string): boolean {
  const text = sample.slice(0, SAMPLE_LENGTH).trimStart();
  if (/^\{\s*\n\s*"/.test(text)) return true;
  if (!/^\[\s*[{[\]]/.test(text)) return false;
  // An array on each line is a record on each line.
  const lineEnd = text.indexOf("\n");
  return lineEnd === -1 || !text.slice(lineEnd).trim() || tryParse(text.slice(0, lineEnd)) === undefined;
}
