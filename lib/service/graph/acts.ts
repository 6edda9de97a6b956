import type { ActsPage } from "@/lib/api/schemas/story";
import type { Caller } from "@/lib/contract/caller";
import { unique } from "@/lib/contract/lists";
import { showEffect } from "@/lib/contract/manifest";
import { findIncarnation } from "@/lib/contract/state/lookup";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { begunWithin, doneBy, type Stretches } from "@/lib/store/lists/acts";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { allOf, countUpTo, equal, not, pageOfTable } from "@/lib/store/lists/listing";
import { placedAt } from "@/lib/store/log/erased";
import { lineageIdOf, read } from "../access";

export type ActsQuery = PageRequest & { whose?: "own" | "inherited"; without?: string; asOf?: number };

/** Each fork, merge or delegation that acts were inherited through takes a few look-ups. */
const MOST_INHERITANCES = 200;

/** Whose acts an incarnation knows of: its branch's while it lived, and those of each branch before, until that passed them on. */
async function pastOf(
  reader: LineageReader,
  id: string,
  field: string,
): Promise<{ stretches: Stretches; whole: boolean }> {
  const { principal, seq, endedSeq, status, backupOf } = await reader.ask((facts) => findIncarnation(facts, id, field));
  const end = status === "passive" || backupOf ? seq + 1 : (endedSeq ?? reader.seq + 1);
  const stretches = new Map([[principal, end]]);
  const waiting = [{ branch: principal, before: end }];
  const seen = new Set<string>();

  for (const { branch, before } of waiting) {
    const { inheritanceId } = await (await reader.asOf(before - 1)).ask((facts) => facts.need("branch", branch));
    if (inheritanceId === null || seen.has(inheritanceId)) continue;
    if (seen.add(inheritanceId).size > MOST_INHERITANCES) return { stretches, whole: false };
    const operation = await placedAt(reader.tx, reader.lineageId, Number(inheritanceId));
    const parents =
      operation.type === "operation.committed" ? operation.data.children.flatMap((child) => child.parents) : [];
    const rows = await reader.ask((facts) => facts.needAll("incarnation", unique(parents)));
    for (const source of unique(rows.map((row) => row.principal))) {
      stretches.set(source, Math.max(operation.seq, stretches.get(source) ?? 0));
      waiting.push({ branch: source, before: operation.seq });
    }
  }
  return { stretches, whole: true };
}

/** All the acts behind an incarnation, of which its manifest has only the newest. */
export async function listActsOf(
  caller: Caller,
  id: string,
  { whose, without, asOf, ...page }: ActsQuery,
): Promise<ActsPage> {
  return read(caller, await lineageIdOf(caller, id), async (present) => {
    const reader = asOf ? await present.asOf(asOf) : present;
    const { tx, lineageId } = reader;
    const past = await pastOf(reader, id, "id");
    const other = without ? await pastOf(reader, without, "without") : undefined;
    const where = allOf(
      equal("lineageId", lineageId),
      begunWithin(lineageId, past.stretches),
      other && not(begunWithin(lineageId, other.stretches)),
      whose && (whose === "own" ? doneBy(id) : not(doneBy(id))),
    );
    const { items, next } = await pageOfTable<{ key: string }>(
      tx,
      { table: "Effect", where, ordering: { seq: "int" } },
      page,
    );
    const effects = await reader.ask((facts) =>
      facts.needAll(
        "effect",
        items.map(({ key }) => key),
      ),
    );
    return {
      items: effects.map(showEffect),
      next,
      total: await countUpTo(tx, "Effect", where, Number.MAX_SAFE_INTEGER),
      whole: (past.whole || whose === "own") && (other?.whole ?? true),
    };
  });
}
