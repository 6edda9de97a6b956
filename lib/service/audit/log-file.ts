import { eventSchema, type Event } from "@/lib/contract/events/catalogue";
import type { Verifier } from "@/lib/contract/events/verify";
import { decodeChunks } from "@/lib/importers/reading/decode";
import { splitLines } from "@/lib/importers/reading/lines";
import { tryParse } from "@/lib/importers/reading/try-parse";

/** Reads an exported log into a verifier, salvaging nothing. `onEvent` sees each event that is well formed. */
export async function readExportedLog(
  chunks: AsyncIterable<Uint8Array>,
  verifier: Verifier,
  onEvent?: (event: Event) => void,
): Promise<void> {
  const lines = splitLines((text, line, isLast) => {
    if (text === null) return verifier.takeUnreadable(line, "The line is longer than 64 MiB.");
    const value = tryParse(text);
    if (value === undefined) {
      const cause = isLast ? "The file ends in the middle of a record." : "The line is not valid JSON.";
      return verifier.takeUnreadable(line, `${cause} An export has one event on each line.`);
    }
    const { data: event, error } = eventSchema.safeParse(value);
    if (!event) {
      const [issue] = error.issues;
      return verifier.takeUnreadable(
        line,
        `This is no event of a Stemma log (${issue?.path.join(".")}: ${issue?.message}).`,
      );
    }
    verifier.take(event, line);
    onEvent?.(event);
  });
  for await (const text of decodeChunks(chunks)) lines.write(text);
  lines.end();
}
