import { randomUUID } from "node:crypto";
import type { Decided, Event, Placed } from "@/lib/contract/events/catalogue";
import { seal } from "@/lib/contract/events/chain";
import { applyEvents, evolve } from "@/lib/contract/evolve/evolve";
import type { Facts } from "@/lib/contract/state/facts";
import { isUniqueViolation, transaction, type TransactionOptions } from "../database";
import { insertEvents, nativeDigest } from "../events";
import { PROJECTIONS } from "../projections";
import { NO_COUNTS, readHead, saveHead, withCounts, type StoredHead } from "./head";
import { saveMemberships } from "./memberships";
import { LineageReader } from "./reader";
import { netChanges, savePastStates, saveRows } from "./rows";
import { saveSearchTerms } from "./search-terms";
import { stateOf } from "./states";

/** How many events may wait in memory before they are saved. */
const EVENTS_HELD = 2000;

/** A lineage that is locked for writing. What is appended can be read at once, and is saved before the commit. */
export class Ledger extends LineageReader {
  private unsaved: { event: Event; placed: Placed; replayed: boolean }[] = [];

  /** The hash of the latest event. */
  get hash(): string | null {
    return this.unsaved.at(-1)?.event.hash ?? this.stored?.hash ?? null;
  }

  /** `occurredAt` is for those events that do not give their own. */
  async append(events: readonly Decided[], occurredAt: string): Promise<void> {
    const at = new Date().toISOString();
    for (const placed of await this.change((facts) => applyEvents(facts, events, occurredAt))) {
      const place = { lineageId: this.lineageId, at, prev: this.hash, salt: randomUUID() };
      this.unsaved.push({ event: seal(placed, place, nativeDigest), placed, replayed: false });
    }
    if (this.unsaved.length >= EVENTS_HELD) await this.save();
  }

  /** Applies an event that is already in the log, for a rebuild. */
  async replay(event: Event, placed: Placed): Promise<void> {
    await this.change((facts) => evolve(facts, placed));
    this.unsaved.push({ event, placed, replayed: true });
    if (this.unsaved.length >= EVENTS_HELD) await this.save();
  }

  /** Carries on from an empty state. The caller has emptied the read tables. */
  restart(): void {
    this.stored &&= { ...this.stored, ...NO_COUNTS, seq: 0, hash: null, lastActivityAt: "" };
    this.facts = this.emptyFacts();
  }

  async save(): Promise<void> {
    const { tx, lineageId, facts, unsaved } = this;
    const latest = unsaved.at(-1)?.event;
    if (!latest) return;
    const changes = facts.takeChanges();
    const net = netChanges(changes);
    const before = this.stored ?? { ...NO_COUNTS, seq: 0, hash: null, state: "", lastActivityAt: "" };
    const head: StoredHead = {
      ...withCounts(before, net),
      seq: latest.seq,
      hash: latest.hash,
      state: stateOf("lineage", facts.lineage),
      lastActivityAt: unsaved.reduce((time, { event }) => later(time, event), before.lastActivityAt),
    };

    const described = net.some(({ kind }) => kind === "lineage");
    const events = unsaved.filter(({ replayed }) => !replayed).map(({ event }) => event);
    // These run in order of their first statements, so a new lineage's row precedes the rows that refer to it.
    await Promise.all([
      saveHead(tx, facts.lineage, head, { described, recordedAt: this.stored ? undefined : unsaved[0]?.event.at }),
      insertEvents(tx, events),
      saveRows(tx, lineageId, net),
      savePastStates(tx, lineageId, changes),
      saveMemberships(tx, lineageId, changes),
      saveSearchTerms(tx, lineageId, net),
    ]);

    const replayed = unsaved.every((entry) => entry.replayed);
    const saved = { tx, lineageId, reader: this, events: unsaved.map(({ placed }) => placed), changes, replayed };
    for (const projection of PROJECTIONS) await projection.update(saved);

    this.stored = head;
    this.unsaved = [];
    if (unsaved.length >= EVENTS_HELD) this.facts = this.emptyFacts();
    else facts.settle();
  }

  /** A change that is interrupted by a missing fact leaves nothing behind. */
  private change<T>(write: (draft: Facts) => T): Promise<T> {
    return this.ask((facts) => {
      const draft = facts.draft();
      const result = write(draft);
      facts.keep(draft);
      return result;
    });
  }
}

/** An event cannot have happened later than it was recorded, whatever its source says. */
function later(time: string, { at, occurredAt }: Event): string {
  const happened = occurredAt < at ? occurredAt : at;
  return happened > time ? happened : time;
}

/** The one write path: lock the lineage, let `work` decide and append, save, commit. */
export async function writeLineage<T>(
  lineageId: string,
  work: (ledger: Ledger) => Promise<T>,
  options?: TransactionOptions,
): Promise<T> {
  const attempt = (): Promise<T> =>
    transaction(
      async (tx) => {
        const ledger = new Ledger(tx, lineageId, await readHead(tx, lineageId, { lock: true }));
        const result = await work(ledger);
        await ledger.save();
        return result;
      },
      { ...options, queue: lineageId },
    );

  // Two lineages have no lock in common, so they can race for an id or an idempotency key. The loser looks again.
  return attempt().catch((error: unknown) => (isUniqueViolation(error) ? attempt() : Promise.reject(error)));
}
