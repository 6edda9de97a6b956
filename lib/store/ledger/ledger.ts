import { listedIn } from "@/lib/contract/caller";
import type { Decided, Event, Placed } from "@/lib/contract/events/catalogue";
import { seal } from "@/lib/contract/events/chain";
import { applyEvents, evolve } from "@/lib/contract/evolve/evolve";
import type { MutableFacts } from "@/lib/contract/state/facts";
import { randomUUID } from "node:crypto";
import type { Transaction } from "../drivers/driver";
import { countMove } from "../fleets/tally";
import { insertEvents, nativeDigest } from "../log/events";
import { PROJECTIONS } from "../projections";
import { NO_COUNTS, NO_FLEET, type StoredHead, saveHead, withCounts } from "./head";
import { saveMemberships } from "./memberships";
import { LineageReader } from "./reader";
import { RecentRows, keepRecent } from "./recent";
import { netChanges, savePastStates, saveRows } from "./rows";
import { saveSearchTerms } from "./search-terms";
import { stateOf } from "./states";

/** How many events may wait in memory before they are saved. */
const EVENTS_HELD = 2000;

/** Starts a write again with more lineages locked, since taking them out of order could deadlock. */
export class MoreLineages extends Error {
  constructor(readonly ids: readonly string[]) {
    super("The write needs more lineages.");
  }
}

/** A lineage that is locked for writing. What is appended can be read at once, and is saved before the commit. */
export class Ledger extends LineageReader {
  private unsaved: { event: Event; placed: Placed; replayed: boolean }[] = [];

  constructor(
    tx: Transaction,
    lineageId: string,
    stored: StoredHead | null,
    private readonly locked: ReadonlyMap<string, Ledger>,
    protected override recent = new RecentRows(),
  ) {
    super(tx, lineageId, stored);
  }

  /** Leaves what it has read and saved for this process's next write to the lineage. */
  remember(): void {
    if (this.stored) keepRecent(this.lineageId, { head: this.stored, rows: this.recent });
  }

  /** Lineages of the same fleet, to write in the same transaction. It may start the whole write again. */
  alongside(ids: readonly string[]): (id: string) => Ledger {
    if (ids.some((id) => !this.locked.has(id))) throw new MoreLineages(ids);
    return (id) => this.locked.get(id) ?? this.alongside([id])(id);
  }

  /** The hash of the latest event. */
  get hash(): string | null {
    return this.unsaved.at(-1)?.event.hash ?? this.stored?.hash ?? null;
  }

  /** `occurredAt` is for those events that do not give their own. */
  async append(events: readonly Decided[], occurredAt: string): Promise<void> {
    if (events.length === 0) return;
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
    this.stored &&= {
      ...this.stored,
      ...NO_COUNTS,
      seq: 0,
      hash: null,
      lastActivityAt: "",
      rebuiltAt: new Date().toISOString(),
    };
    this.recent = new RecentRows();
    this.facts = this.emptyFacts();
  }

  async save(): Promise<void> {
    const { tx, lineageId, facts, unsaved } = this;
    const latest = unsaved.at(-1)?.event;
    if (!latest) return;
    const changes = facts.takeChanges();
    const net = netChanges(changes);
    const before = this.stored ?? {
      ...NO_COUNTS,
      seq: 0,
      hash: null,
      state: "",
      lastActivityAt: "",
      lastRecordAt: "",
      fleetId: NO_FLEET,
      rebuiltAt: null,
    };
    const lastActivityAt = unsaved.reduce((time, { event }) => later(time, event), before.lastActivityAt);
    const head: StoredHead = {
      ...withCounts(before, net),
      seq: latest.seq,
      hash: latest.hash,
      state: stateOf("lineage", facts.lineage),
      // It outlasts a rebuild, so that the lineage is counted in its fleet once.
      fleetId: facts.lineage.fleetId ?? (before.fleetId || listedIn(facts.lineage) || NO_FLEET),
      lastActivityAt,
      lastRecordAt:
        facts.lineage.observed && facts.head.incarnations > 0 ? (facts.lineage.lastRecordAt ?? lastActivityAt) : "",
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
      saveSearchTerms(tx, facts.lineage, net),
      head.fleetId !== before.fleetId && countMove(tx, before.fleetId, head.fleetId),
    ]);

    const replayed = unsaved.every((entry) => entry.replayed);
    const saved = { tx, lineageId, reader: this, events: unsaved.map(({ placed }) => placed), changes, replayed };
    for (const projection of PROJECTIONS) await projection.update(saved);

    this.stored = head;
    this.unsaved = [];
    if (unsaved.length >= EVENTS_HELD) {
      this.recent = new RecentRows();
      this.facts = this.emptyFacts();
    } else {
      for (const { kind, key, after } of net) this.recent.set(kind, key, after);
      facts.settle();
    }
  }

  /** Saves, and forgets what it has read of other lineages, which this transaction may have changed since. */
  async refresh(): Promise<void> {
    await this.save();
    this.facts.settle();
  }

  /** A change that is interrupted by a missing fact leaves nothing behind. */
  private change<T>(write: (draft: MutableFacts) => T): Promise<T> {
    return this.ask((facts) => {
      const draft = facts.draft();
      const result = write(draft);
      this.facts.keep(draft);
      return result;
    });
  }
}

/** An event cannot have happened later than it was recorded, whatever its source says. An erasure is no activity. */
function later(time: string, { type, at, occurredAt }: Event): string {
  if (type === "data.erased") return time;
  const happened = occurredAt < at ? occurredAt : at;
  return happened > time ? happened : time;
}
