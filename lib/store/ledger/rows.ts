import { groupBy } from "@/lib/contract/lists";
import type { Change, ChangeOf } from "@/lib/contract/state/facts";
import type { Transaction } from "../database";
import type { SqlValue } from "../sql";
import { stateOf } from "./states";
import { insertRows, TABLES, type TableKind } from "./tables";

/** One change for each row: from what it was before the first, to what it is after the last. */
export function netChanges(changes: readonly Change[]): Change[] {
  const net = new Map<string, Change>();
  for (const change of changes) {
    const id = `${change.kind} ${change.key}`;
    const earlier = net.get(id);
    net.set(id, earlier ? ({ ...change, before: earlier.before } as Change) : change);
  }
  return [...net.values()];
}

function tableRow<K extends TableKind>(lineageId: string, { kind, key, after }: ChangeOf<K>): Record<string, SqlValue> {
  return { lineageId, key, seq: after.seq, state: stateOf(kind, after), ...TABLES[kind].columns?.(after) };
}

export async function saveRows(tx: Transaction, lineageId: string, net: readonly Change[]): Promise<void> {
  const inTables = net.filter((change) => change.kind !== "lineage");
  await Promise.all(
    [...groupBy(inTables, ({ kind }) => kind).values()].map((ofKind) => {
      const rows = ofKind.map((change) => tableRow(lineageId, change));
      return insertRows(tx, TABLES[ofKind[0].kind].name, rows, ["lineageId", "key"]);
    }),
  );
}

/** Keeps what each event replaced. What a row was part-way through an event is no state that it ever had. */
export async function savePastStates(tx: Transaction, lineageId: string, changes: readonly Change[]): Promise<void> {
  const lastChanged = new Map<string, number>();
  const rows = changes.flatMap(({ kind, key, seq, before }) => {
    if (kind !== "lineage" && TABLES[kind].presentOnly) return [];
    const midEvent = lastChanged.get(`${kind} ${key}`) === seq;
    lastChanged.set(`${kind} ${key}`, seq);
    return before && !midEvent ? { lineageId, kind, key, untilSeq: seq, state: stateOf(kind, before) } : [];
  });
  await insertRows(tx, "PastState", rows);
}
