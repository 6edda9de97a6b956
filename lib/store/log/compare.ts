import { spendingOf } from "@/lib/contract/acts/totals";
import { digest } from "@/lib/contract/digest";
import { unseal } from "@/lib/contract/events/unseal";
import { evolve } from "@/lib/contract/evolve/evolve";
import { filingsOf, isFiled } from "@/lib/contract/fleet/filings";
import { MutableFacts } from "@/lib/contract/state/facts";
import { groupNamesOf, LINEAGE_KEY } from "@/lib/contract/state/kinds";
import type { Kind, Rows } from "@/lib/contract/state/rows";
import type { Transaction } from "../database";
import { readHead } from "../ledger/head";
import { OPEN_BUCKET } from "../ledger/spans";
import { parseState } from "../ledger/states";
import { TABLES, type TableKind } from "../ledger/tables";
import { query } from "../sql";
import { keptByErasures } from "./erased";
import { eventsOf } from "./events";
import { outdatedLogs } from "./rebuild";

// Compares what the rules would read of a lineage with what its log adds up to.

type Contents = Map<string, { kind: Kind; key: string; row: Rows[Kind] }>;

async function replayed(tx: Transaction, lineageId: string): Promise<Contents> {
  const facts = new MutableFacts(lineageId);
  const contents: Contents = new Map();
  const kept = await keptByErasures(tx, lineageId);
  for await (const event of eventsOf(lineageId, { tx })) {
    evolve(facts, unseal(event, kept.get(event.seq)));
    for (const { kind, key, after } of facts.takeChanges()) contents.set(`${kind} '${key}'`, { kind, key, row: after });
  }
  return contents;
}

/** A digest for each row, each place in a group, each filing and each part in a total, by a name that a person can read. */
type Entries = Map<string, string>;

const placeIn = (group: string, key: string): string => `the place of '${key}' in the list ${group}`;
const filing = (kind: string, key: string, topic: string): string =>
  `the index's entry ${topic} for the ${kind} '${key}'`;
const spending = (key: string, topic: string): string => `the part of the effect '${key}' in the total ${topic}`;

function expectedEntries(contents: Contents, lineageId: string): Entries {
  const { fleetId, project } = contents.get(`lineage '${LINEAGE_KEY}'`)?.row as Rows["lineage"];
  const entries: Entries = new Map();
  for (const [name, { kind, key, row }] of contents) {
    entries.set(`the ${name}`, digest(row));
    for (const group of groupNamesOf(kind, row)) entries.set(placeIn(group, key), "");
    if (kind === "effect")
      for (const { topic, at, value } of spendingOf(row as Rows["effect"], { id: lineageId, fleetId }))
        entries.set(spending(key, topic), `${at} ${value}`);
    if (!isFiled(kind)) continue;
    for (const { topic, at } of filingsOf(kind, row as Rows[typeof kind], { fleetId, lineageId, project }))
      entries.set(filing(kind, key, topic), at);
  }
  return entries;
}

async function storedEntries(tx: Transaction, lineageId: string): Promise<Entries> {
  const entries: Entries = new Map();
  const rowsOf = <Row>(table: string, where = "TRUE"): Promise<Row[]> =>
    query(tx, `SELECT * FROM "${table}" WHERE "lineageId" = ? AND ${where}`, [lineageId]);
  const enter = (kind: Kind, key: string, stored: { state: string }): void => {
    try {
      entries.set(`the ${kind} '${key}'`, digest(parseState(kind, stored)));
    } catch {
      entries.set(`the ${kind} '${key}'`, "unreadable");
    }
  };

  const head = await readHead(tx, lineageId, { lock: false });
  if (head) enter("lineage", LINEAGE_KEY, head);
  for (const kind of Object.keys(TABLES) as TableKind[])
    for (const row of await rowsOf<{ key: string; state: string }>(TABLES[kind].name)) enter(kind, row.key, row);
  for (const row of await rowsOf<{ groupName: string; key: string }>("Membership", `"bucket" = ${OPEN_BUCKET}`))
    entries.set(placeIn(row.groupName, row.key), "");
  for (const row of await rowsOf<Record<"kind" | "key" | "topic" | "at", string>>("Filing"))
    entries.set(filing(row.kind, row.key, row.topic), row.at);
  for (const row of await rowsOf<Record<"key" | "topic" | "at" | "value", string>>("Spending"))
    entries.set(spending(row.key, row.topic), `${row.at} ${row.value}`);
  return entries;
}

/** The first thing that is wrong in the lineage's read tables, or null. Its log must have been verified. */
export async function flawInReadTables(tx: Transaction, lineageId: string): Promise<string | null> {
  // Those of an earlier release lack what only a replay can work out, until a server has started on them.
  if ((await outdatedLogs(tx, lineageId)).length > 0) return null;
  const expected = expectedEntries(await replayed(tx, lineageId), lineageId);
  const stored = await storedEntries(tx, lineageId);
  for (const [name, content] of expected) {
    if (stored.get(name) !== content) return `${name} ${stored.has(name) ? "differs from the log" : "is missing"}`;
  }
  const extra = [...stored.keys()].find((name) => !expected.has(name));
  return extra ? `${extra} is not in the log` : null;
}
