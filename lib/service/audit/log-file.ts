import { eventSchema, type Event } from "@/lib/contract/events/catalogue";
import type { Verifier } from "@/lib/contract/events/verify";
import { readRecords } from "@/lib/importers/reading/records";

/** Reads an exported log into a verifier. `onEvent` sees each event that is well formed. */
export function readExportedLog(
  chunks: AsyncIterable<Uint8Array>,
  verifier: Verifier,
  onEvent?: (event: Event) => void,
): Promise<void> {
  return readRecords(chunks, {
    problem: (line, message) => verifier.takeUnreadable(line, message.replace(/, (and|which) was skipped\./, ".")),
    record(value, line) {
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
    },
  });
}
