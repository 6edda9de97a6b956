// An export of Stemma's own log is no history to interpret: the server takes its events whole, with their hashes.
import type { Transport } from "@/lib/client/transport";
import type { LogImport } from "@/lib/contract/schema/audit";
import type { HistoryReader } from "./history-reader";
import { type Chunks, peek } from "./reading/streams";
import { type InputFile, unpack } from "./reading/unpack";

/** Reads `input` again, to send those of the files in it that turned out to be exports. The server verifies each. */
export async function sendExports(
  input: InputFile,
  server: Transport,
  reader: HistoryReader,
): Promise<Map<string, LogImport>> {
  const answers = new Map<string, LogImport>();
  await unpack(input, {
    progress: () => undefined,
    // Damage to the other files has been reported by the first reading.
    failed: (path, error) => {
      if (reader.exports.has(path)) reader.refuse(input, { file: path, line: null, message: (error as Error).message });
    },
    async file(path, chunks) {
      const { all, close } = await peek(chunks, 1);
      if (!reader.exports.has(path)) return close();
      const answer = await server.call("POST /log", { body: streamOf(all), contentType: "application/x-ndjson" });
      answers.set(path, answer);
      for (const id of answer.skipped)
        reader.warn({
          file: path,
          line: null,
          message: `The demo '${id}' was left out, since this store has its own.`,
        });
    },
  });
  return answers;
}

function streamOf(chunks: Chunks): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: async () => void (await iterator.return?.()),
  });
}
