import { digest } from "../digest";
import { groupBy } from "../lists";
import type { Fault, LogHead, Verification } from "../schema/audit";
import { fleetOfLog } from "../state/kinds";
import { EVENT_SCHEMAS, FORMAT_VERSION, type Event } from "./catalogue";
import { dataDigestOf, hashOf, type Digest } from "./chain";

/** A head that the log must reach and agree with. `by` says who claims it, as in "the checkpoint". */
export type Claim = LogHead & { by: string };

type Chain = { seq: number; hash: string | null; unexplained: Set<number>; fault: Fault | null };

/** Checks logs event by event, in constant memory for each lineage. Lineages may be interleaved. */
export class Verifier {
  private readonly chains = new Map<string, Chain>();
  private readonly claims: Map<string, Claim[]>;
  private readonly unreadable: Fault[] = [];
  private events = 0;
  private erased = 0;

  constructor(
    claims: readonly Claim[] = [],
    private readonly digestOf: Digest = digest,
  ) {
    this.claims = groupBy(claims, ({ lineageId }) => lineageId);
  }

  take(event: Event, line: number | null = null): void {
    const chain = this.chainOf(event.lineageId);
    this.events++;
    if (chain.fault) return;
    const message = this.flawOf(event, chain);
    if (message) {
      chain.fault = { lineageId: event.lineageId, seq: Math.min(event.seq, chain.seq + 1), line, message };
      return;
    }
    chain.seq = event.seq;
    chain.hash = event.hash;
    this.noteErasures(event, chain);
  }

  /** For a line of a file that is no event at all. Only the first is kept. */
  takeUnreadable(line: number, message: string): void {
    if (this.unreadable.length === 0) this.unreadable.push({ lineageId: null, seq: null, line, message });
  }

  get heads(): LogHead[] {
    return [...this.chains].flatMap(([lineageId, { seq, hash }]) => (hash ? { lineageId, seq, hash } : []));
  }

  /** With `partial`, a claimed lineage that was not seen at all is no fault. */
  finish({ partial = false } = {}): Verification {
    const fleets = [...this.chains.keys()].filter((id) => fleetOfLog(id) !== null).length;
    const lineages = this.chains.size - fleets;
    const ids = new Set([...this.chains.keys(), ...(partial ? [] : this.claims.keys())]);
    const faults = [...this.unreadable, ...[...ids].flatMap((id) => this.faultAtEnd(id) ?? [])];
    return { ok: faults.length === 0, lineages, fleets, events: this.events, erased: this.erased, faults };
  }

  private chainOf(lineageId: string): Chain {
    const chain = this.chains.get(lineageId) ?? { seq: 0, hash: null, unexplained: new Set(), fault: null };
    this.chains.set(lineageId, chain);
    return chain;
  }

  private flawOf(event: Event, chain: Chain): string | null {
    const { v, seq } = event;
    if (seq > chain.seq + 1) return `It is missing: the log goes from ${chain.seq} to ${seq}.`;
    if (seq <= chain.seq) return `It comes again, or out of order, after ${chain.seq}.`;
    if (hashOf(event, this.digestOf) !== event.hash) return "It was altered: its hash does not match its fields.";
    if (v > FORMAT_VERSION) return `It is in format ${v}, from a later version of Stemma. Upgrade to check it.`;
    if (event.prev !== chain.hash) return "It does not follow from the event before it: one of the two was rewritten.";
    if (!this.isIntact(event)) return "Its data was altered: it does not match its digest.";

    const contrary = this.claims.get(event.lineageId)?.find((claim) => claim.seq === seq && claim.hash !== event.hash);
    return contrary ? `It is not the event that ${contrary.by} has: the log was rewritten here or earlier.` : null;
  }

  private isIntact({ salt, data, dataDigest }: Event): boolean {
    try {
      return salt === null ? data === null : dataDigestOf(salt, data, this.digestOf) === dataDigest;
    } catch {
      // Too deep or out of range for canonical JSON, so it cannot be what was hashed.
      return false;
    }
  }

  private noteErasures({ seq, type, data }: Event, chain: Chain): void {
    if (data === null) {
      this.erased++;
      chain.unexplained.add(seq);
    } else if (type === "data.erased") {
      for (const erased of EVENT_SCHEMAS[type].safeParse(data).data?.events ?? []) chain.unexplained.delete(erased.seq);
    }
  }

  private faultAtEnd(lineageId: string): Fault | null {
    const { seq, unexplained, fault } = this.chainOf(lineageId);
    if (fault) return fault;
    const [wiped] = unexplained;
    if (wiped) return { lineageId, seq: wiped, line: null, message: "Its data is gone, and no erasure is on record." };
    const beyond = this.claims.get(lineageId)?.find((claim) => claim.seq > seq);
    if (!beyond) return null;
    const message = `It is missing: ${beyond.by} reaches event ${beyond.seq}. The log was cut short, rolled back or removed.`;
    return { lineageId, seq: seq + 1, line: null, message };
  }
}

function logName(logId: string): string {
  const fleetId = fleetOfLog(logId);
  return fleetId === null ? `lineage '${logId}'` : `fleet '${fleetId}'`;
}

export function describeFault({ lineageId, seq, line, message }: Fault): string {
  if (lineageId !== null && seq === null) return `In the read tables of ${logName(lineageId)}, ${message}`;
  const place = [lineageId !== null && `Event ${seq} of ${logName(lineageId)}`, line !== null && `line ${line}`].filter(
    Boolean,
  );
  return `${place.join(", ").replace(/^l/, "L")}: ${message}`;
}
