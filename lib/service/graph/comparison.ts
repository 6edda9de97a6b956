import type { Caller } from "@/lib/contract/caller";
import type { Comparison } from "@/lib/api/schemas/story";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { eventAt } from "@/lib/store/log/events";
import { read } from "../access";
import { manifestIn } from "../manifests";
import { commonAncestor, findPlacement } from "./relatives";

async function manifestAsOf(present: LineageReader, id: string, seq: number): Promise<Comparison["ancestor"]> {
  const event = seq < present.seq ? await eventAt(present.tx, present.lineageId, seq) : null;
  return event
    ? manifestIn(await present.asOf(seq), id, event.occurredAt)
    : manifestIn(present, id, new Date().toISOString());
}

/** Two manifests, and that of their common ancestor as it was when they parted from it. */
export function getComparison(
  caller: Caller,
  lineageId: string,
  { a, b, asOf = Infinity }: { a: string; b: string; asOf?: number },
): Promise<Comparison> {
  return read(caller, lineageId, async (reader) => {
    const { ancestor, partedAt } = await commonAncestor(
      reader,
      await findPlacement(reader, a, "a"),
      await findPlacement(reader, b, "b"),
    );
    const sides = [await manifestAsOf(reader, a, asOf), await manifestAsOf(reader, b, asOf)];
    return { ancestor: await manifestAsOf(reader, ancestor.id, Math.min(asOf, partedAt - 1)), sides };
  });
}
