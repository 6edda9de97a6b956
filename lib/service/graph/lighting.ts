import { keyOf } from "@/lib/contract/digest";
import { preferenceKey, servicePrincipal, groups } from "@/lib/contract/state/kinds";
import { each } from "@/lib/contract/state/missing";
import type { Focus, Subject } from "@/lib/layout/subject";
import type { Range } from "@/lib/layout/window";
import { debtSpans } from "@/lib/store/graph/commitment-spans";
import { placementsAt, type StoredPlacement } from "@/lib/store/graph/placements";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { standingFor, settlerOf } from "../holders";
import { commonAncestor, findPlacement, relativesAmong } from "./relatives";

type Test = (node: StoredPlacement) => boolean;
type Lighting = { shown: StoredPlacement[]; columns: Range[]; trace: Subject | null; focus: Focus | null };

/** Tells which nodes of a window are on the trace and in the focus. */
export async function litAmong(reader: LineageReader, { shown, columns, trace, focus }: Lighting): Promise<Test> {
  const tests = [
    ...(focus ? [await inFocus(reader, focus, shown)] : []),
    ...(trace ? [await onTrace(reader, trace, shown, await endsOf(reader, shown, columns))] : []),
  ];
  return (node) => tests.every((test) => test(node));
}

/** Where someone who traces a thing wants to look: at who owes or settled it, did it, or holds it. */
export async function endOfTrace(reader: LineageReader, { kind, ref, scope }: Subject): Promise<string | null> {
  if (kind === "effect") return reader.ask((facts) => facts.get("effect", ref)?.incarnationId ?? null);
  if (kind === "preference") {
    return reader.ask((facts) => {
      const holders = each(facts.keysIn(groups.liveBranches), (branch) =>
        facts.get("preference", preferenceKey(branch, keyOf(ref, scope))) ? [branch] : [],
      );
      return standingFor(facts, holders.flat().slice(-1))[0] ?? null;
    });
  }
  const row = await reader.ask((facts) => facts.get("commitment", ref));
  if (!row || row.holding === "service") return row && settlerOf(reader, row);
  const then = row.status === "active" ? reader : await reader.asOf(row.cause.seq);
  return (await settlerOf(reader, row)) ?? then.ask((facts) => standingFor(facts, row.debtors.slice(0, 1))[0] ?? null);
}

async function inFocus(reader: LineageReader, focus: Focus, shown: StoredPlacement[]): Promise<Test> {
  if (focus.kind !== "between") {
    const related = await relativesAmong(reader, focus.kind, await findPlacement(reader, focus.id, "focus"), shown);
    return ({ id }) => related.has(id);
  }
  const [a, b] = [
    await findPlacement(reader, focus.ids[0], "focus"),
    await findPlacement(reader, focus.ids[1], "focus"),
  ];
  const { ancestor } = await commonAncestor(reader, a, b);
  const below = await relativesAmong(reader, "descendants", ancestor, shown);
  const candidates = shown.filter(({ id }) => below.has(id));
  const [toA, toB] = [
    await relativesAmong(reader, "ancestors", a, candidates),
    await relativesAmong(reader, "ancestors", b, candidates),
  ];
  return ({ id }) => below.has(id) && (toA.has(id) || toB.has(id));
}

/** The event that ended each node, or for the head of a folded run, the run. One that is live ends after the present. */
async function endsOf(
  reader: LineageReader,
  shown: StoredPlacement[],
  columns: Range[],
): Promise<(node: StoredPlacement) => number> {
  const lastRanks = new Map(columns.filter(({ from, to }) => from < to).map(({ from, to }) => [from, to]));
  const tails = new Map(
    (await placementsAt(reader, [...lastRanks.values()])).map(({ rank, lane, id }) => [`${rank} ${lane}`, id]),
  );
  const ends = await reader.ask((facts) =>
    each(shown, ({ id, rank, lane }) => {
      const last = facts.get("incarnation", tails.get(`${lastRanks.get(rank)} ${lane}`) ?? id);
      return [id, last?.endedSeq ?? reader.seq + 1] as const;
    }),
  );
  const byId = new Map(ends);
  return ({ id }) => byId.get(id) ?? 0;
}

/** A node is on a trace if its manifest listed the thing at some time in its life. */
async function onTrace(
  reader: LineageReader,
  { kind, ref, scope }: Subject,
  shown: StoredPlacement[],
  endOf: (node: StoredPlacement) => number,
): Promise<Test> {
  if (kind === "commitment") {
    const from = shown.reduce((least, node) => Math.min(least, node.seq), reader.seq);
    const to = shown.reduce((most, node) => Math.max(most, endOf(node) - 1), from);
    const spans = await debtSpans(reader, ref, from, to);
    const service = servicePrincipal(reader.lineageId);
    const rows = await reader.ask((facts) =>
      facts.needAll(
        "incarnation",
        shown.map(({ id }) => id),
      ),
    );
    const atRest = new Set(rows.flatMap(({ id, status, backupOf }) => (status === "passive" || backupOf ? id : [])));
    return (node) =>
      !atRest.has(node.id) &&
      spans.some(
        ({ debtors, fromSeq, untilSeq }) =>
          fromSeq < endOf(node) &&
          node.seq < untilSeq &&
          (debtors.includes(node.principal) || debtors.includes(service)),
      );
  }

  if (kind === "preference") {
    const topic = keyOf(ref, scope);
    const held = await reader.ask((facts) =>
      each(shown, ({ principal }) => facts.get("preference", preferenceKey(principal, topic))),
    );
    const since = new Map(held.flatMap((row) => (row ? [[row.branch, row.seq] as const] : [])));
    return (node) => (since.get(node.principal) ?? Infinity) < endOf(node);
  }

  const effect = await reader.ask((facts) => facts.get("effect", ref));
  if (!effect) return () => false;
  const actor = await findPlacement(reader, effect.incarnationId, "trace");
  // A delegate that was sent off before the act descends from the actor, but never heard of it.
  const heirs = await relativesAmong(reader, "descendants", actor, shown, (node) => node.seq > effect.seq);
  return (node) => heirs.has(node.id) || (effect.branches.includes(node.principal) && effect.seq < endOf(node));
}
