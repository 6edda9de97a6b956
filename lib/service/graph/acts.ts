import type { ActsPage, WorkSummary } from "@/lib/api/schemas/story";
import { isBuildOrTest } from "@/lib/contract/builds-and-tests";
import type { Caller } from "@/lib/contract/caller";
import { unique } from "@/lib/contract/lists";
import { showEffect } from "@/lib/contract/manifest";
import { findIncarnation } from "@/lib/contract/state/lookup";
import type { EffectRow } from "@/lib/contract/state/rows";
import { WorkDone } from "@/lib/contract/work-done";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { BATCH } from "@/lib/store/ledger/tables";
import { begunWithin, doneBy, type Stretches } from "@/lib/store/lists/acts";
import { cursorAt, type PageRequest, positionOf } from "@/lib/store/lists/keyset";
import { allOf, type Condition, countUpTo, equal, not, pageOfTable } from "@/lib/store/lists/listing";
import { placedAt } from "@/lib/store/log/erased";
import { lineageIdOf, read } from "../access";
import { landingsOf } from "../projects/views";

export type ActsQuery = PageRequest & {
  whose?: "own" | "inherited";
  without?: string;
  buildsAndTests?: boolean;
  asOf?: number;
};

/** Each fork, merge or delegation that acts were inherited through takes a few look-ups. */
const MOST_INHERITANCES = 200;

const BY_SEQ = { seq: "int" } as const;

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
  { whose, without, buildsAndTests, asOf, ...page }: ActsQuery,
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
    const whole = (past.whole || whose === "own") && (other?.whole ?? true);
    if (buildsAndTests !== undefined)
      return { ...(await pageOfThose(reader, where, page, (act) => isBuildOrTest(act) === buildsAndTests)), whole };
    const { acts, next } = await pageOfActs(reader, where, page);
    return {
      items: acts.map(showEffect),
      next,
      total: await countUpTo(tx, "Effect", where, Number.MAX_SAFE_INTEGER),
      whole,
    };
  });
}

/** What an incarnation's own acts came to. */
export async function getWorkDone(caller: Caller, id: string, asOf: number | undefined): Promise<WorkSummary> {
  return read(caller, await lineageIdOf(caller, id), async (present) => {
    const reader = asOf ? await present.asOf(asOf) : present;
    const { lineageId } = reader;
    const { stretches } = await pastOf(reader, id, "id");
    const where = allOf(equal("lineageId", lineageId), begunWithin(lineageId, stretches), doneBy(id));
    const work = new WorkDone();
    let buildsAndTests = 0;
    for await (const act of everyAct(reader, where, "desc")) {
      if (isBuildOrTest(act)) buildsAndTests++;
      else work.add(act);
    }
    // The merge may be in another log, whose events have other numbers.
    return { groups: work.groups, buildsAndTests, landed: asOf ? [] : await landingsOf(present, caller, id) };
  });
}

async function pageOfActs(
  reader: LineageReader,
  where: Condition,
  page: PageRequest,
): Promise<{ acts: EffectRow[]; next: string | null }> {
  const { items, next } = await pageOfTable<{ key: string }>(
    reader.tx,
    { table: "Effect", where, ordering: BY_SEQ },
    page,
  );
  const keys = items.map(({ key }) => key);
  return { acts: await reader.ask((facts) => facts.needAll("effect", keys)), next };
}

async function* everyAct(
  reader: LineageReader,
  where: Condition,
  order: PageRequest["order"],
): AsyncGenerator<EffectRow> {
  let cursor: string | undefined;
  do {
    const { acts, next } = await pageOfActs(reader, where, { cursor, order, limit: BATCH });
    yield* acts;
    cursor = next ?? undefined;
  } while (cursor);
}

/** For a test that the database cannot make. It reads them all, so that the total is true. */
async function pageOfThose(
  reader: LineageReader,
  where: Condition,
  { cursor, limit, order }: PageRequest,
  isWanted: (act: EffectRow) => boolean,
): Promise<Omit<ActsPage, "whole">> {
  const after = cursor ? Number(positionOf(cursor, BY_SEQ)[0]) : null;
  const isBeyond = ({ seq }: EffectRow): boolean => after === null || (order === "asc" ? seq > after : seq < after);
  const acts: EffectRow[] = [];
  let total = 0;
  for await (const act of everyAct(reader, where, order)) {
    if (!isWanted(act)) continue;
    total++;
    if (acts.length <= limit && isBeyond(act)) acts.push(act);
  }
  const last = acts.length > limit ? acts[limit - 1] : undefined;
  return { items: acts.slice(0, limit).map(showEffect), next: last ? cursorAt([last.seq]) : null, total };
}
