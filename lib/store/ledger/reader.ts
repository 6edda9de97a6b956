import { applyEvents } from "@/lib/contract/evolve/evolve";
import { adoptions } from "@/lib/contract/fleet/governance";
import { MutableFacts, type Facts } from "@/lib/contract/state/facts";
import { LINEAGE_KEY } from "@/lib/contract/state/kinds";
import { Missing, type Query } from "@/lib/contract/state/missing";
import type { LineageRow } from "@/lib/contract/state/rows";
import { transaction, type Transaction } from "../database";
import { lineageAsOf, readHead, type StoredHead } from "./head";
import { loadFacts } from "./load";
import type { RecentRows } from "./recent";
import { parseState } from "./states";

/** Each pass loads one more step of a chain of facts. No rule follows a chain anywhere near this long. */
const MOST_PASSES = 10_000;

/** One lineage within one transaction, now or as of an event. */
export class LineageReader {
  protected facts: MutableFacts;
  /** Only a writer has these, since only the lineage's lock keeps them true. */
  protected recent?: RecentRows;

  constructor(
    readonly tx: Transaction,
    readonly lineageId: string,
    /** Null for a lineage that has not been started. */
    protected stored: StoredHead | null,
    private readonly past?: { asOf: number; lineage: LineageRow },
  ) {
    this.facts = this.emptyFacts();
  }

  /** The latest event, or the one that this reads as of. */
  get seq(): number {
    return this.facts.head.seq;
  }

  get lineage(): LineageRow | null {
    return this.facts.get("lineage", LINEAGE_KEY);
  }

  /** Calls a pure function with the facts, loading what it reads. It may be called several times. */
  async ask<T>(rule: (facts: Facts) => T): Promise<T> {
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      try {
        const answer = rule(this.facts);
        if (answer instanceof Promise) refuseAsyncRule(answer);
        return answer;
      } catch (thrown) {
        if (!(thrown instanceof Missing)) throw thrown;
        await this.preload(thrown.queries);
      }
    }
    throw new Error(`A rule still misses facts of lineage ${this.lineageId} after ${MOST_PASSES} passes.`);
  }

  /** Loads in one go what many later calls of `ask` will need. */
  async preload(queries: readonly Query[]): Promise<void> {
    const { tx, lineageId, past, recent, facts } = this;
    const wanted = queries.filter((query) => !facts.isLoaded(query));
    if (wanted.length > 0)
      await loadFacts({ tx, lineageId, asOf: past?.asOf, writing: !!recent, recent }, facts, wanted);
  }

  /** Reads as if the log had taken in what its fleet has published, as it will before its next event. */
  async assumeAdoptions(): Promise<void> {
    if (!this.lineage?.fleetId) return;
    const { head } = this.facts;
    applyEvents(this.facts, await this.ask(adoptions), "");
    this.facts.head = head;
  }

  /** The same lineage just after the event `seq`. It sees only what has been saved. */
  async asOf(seq: number): Promise<LineageReader> {
    const { tx, lineageId, stored } = this;
    if (!stored) return this;
    const asOf = Math.min(seq, stored.seq);
    return new LineageReader(tx, lineageId, stored, { asOf, lineage: await lineageAsOf(tx, lineageId, stored, asOf) });
  }

  protected emptyFacts(): MutableFacts {
    const { stored, past } = this;
    const facts = new MutableFacts(
      this.lineageId,
      { seq: past?.asOf ?? stored?.seq ?? 0, incarnations: stored?.incarnations ?? 0 },
      "store",
      { row: (kind, key) => this.recent?.get(kind, key) },
    );
    facts.supplyRow("lineage", LINEAGE_KEY, past?.lineage ?? (stored && parseState("lineage", stored)));
    return facts;
  }
}

/** What it missed would be thrown into its promise, where `ask` cannot see it. */
function refuseAsyncRule(answer: Promise<unknown>): never {
  answer.catch(() => {});
  throw new TypeError("A rule that is given to `ask` must not be async.");
}

export async function openLineage(tx: Transaction, lineageId: string): Promise<LineageReader> {
  const reader = new LineageReader(tx, lineageId, await readHead(tx, lineageId, { lock: false }));
  await reader.assumeAdoptions();
  return reader;
}

/** All that `work` reads is from one moment. */
export function readLineage<T>(lineageId: string, work: (reader: LineageReader) => Promise<T>): Promise<T> {
  return transaction(async (tx) => work(await openLineage(tx, lineageId)), { readOnly: true });
}
