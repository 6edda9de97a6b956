import type { Caller } from "@/lib/contract/caller";
import { marks } from "@/lib/contract/recording/marks";
import { incarnationAt } from "@/lib/contract/recording/scene";
import type { IncarnationRow } from "@/lib/contract/state/rows";
import { type Transaction, transaction } from "@/lib/store/database";
import { connectedIncarnation, placesOfMarks } from "@/lib/store/imports/directory";
import { read } from "../access";

/** The incarnation of a conversation that was at work at `time`: a connected agent's, or else an imported one. */
export async function incarnationOfTranscript(
  caller: Caller,
  transcriptId: string,
  time: string,
): Promise<{ lineageId: string; incarnation: IncarnationRow } | null> {
  const key = marks.session(transcriptId);
  const place = async (tx: Transaction): Promise<{ lineageId: string; incarnationId?: string } | undefined> =>
    (await connectedIncarnation(tx, transcriptId)) ?? (await placesOfMarks(tx, [key])).get(key);
  const found = await transaction(place, { readOnly: true });
  if (!found) return null;
  const incarnation = await read(caller, found.lineageId, (reader) =>
    reader.ask((facts) => {
      const latest = facts.need("incarnation", found.incarnationId ?? facts.need("mark", key).incarnationId);
      return incarnationAt(facts, latest, time);
    }),
  );
  return { lineageId: found.lineageId, incarnation };
}
