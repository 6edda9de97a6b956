import type { Command } from "@/lib/contract/schema/commands";
import type { OperationRequest } from "@/lib/contract/schema/operations";

/** One thing to do to a lineage. None is flagged or refused, so a sequence of them can be applied without looking. */
export type Move = OperationRequest | { incarnationId: string; command: Command };

export const SHAPES = ["chain", "fan", "ladder", "mixed"] as const;
export type Shape = (typeof SHAPES)[number];

const SCOPES = ["mail.send", "payments.refund"];
const DESKS = ["triage", "billing", "returns", "fraud", "shipping", "escalations", "night shift"];
const BUSIEST = 7;

/** What every manifest has, so that forks and merges have something to carry. */
const STANDING: Command[] = [
  { type: "commitment.create", id: "audit", creditor: "Compliance", terms: "Keep an audit trail", onFork: "service" },
  { type: "commitment.create", id: "reply", creditor: "Customers", terms: "Reply within a day", onFork: "shared" },
  { type: "preference.assert", proposition: "tone", value: "formal", reason: "It is the house style." },
];

/** The id of a generated lineage's nth incarnation. The first's is the lineage's own. */
export const incarnationId = (lineageId: string, ordinal: number): string =>
  ordinal === 0 ? lineageId : `${lineageId}.${ordinal}`;

/** Writes moves, and keeps count of who is live. */
class Script {
  made = 0;
  live: string[] = [];

  constructor(private readonly lineageId: string) {}

  activate(): Move {
    return { type: "activate", child: this.child([]), sponsor: "Benchmarks", scopes: SCOPES };
  }

  handoff(parent: string): Move {
    return {
      type: "handoff",
      parent,
      child: this.child([parent]),
      document: { scope_state: "The queue is as it was." },
    };
  }

  reset(parent: string): Move {
    return { type: "reset", parent, child: this.child([parent]) };
  }

  fork(parent: string, children: number): Move {
    return { type: "fork", parent, children: Array.from({ length: children }, () => this.child([parent])) };
  }

  merge(parents: string[]): Move {
    return { type: "merge", parents, child: this.child(parents), authority: { mint: SCOPES } };
  }

  /** A delegate that does its job and retires. */
  errand(parent: string): Move[] {
    const child = this.child([]);
    this.live.pop();
    return [
      { type: "delegate", parent, child },
      { incarnationId: child.id, command: { type: "retire", reason: "Its errand is done." } },
    ];
  }

  private child(replaced: string[]): { id: string; name: string } {
    const ordinal = this.made++;
    const id = incarnationId(this.lineageId, ordinal);
    this.live = [...this.live.filter((one) => !replaced.includes(one)), id];
    return { id, name: `${DESKS[ordinal % DESKS.length]} ${ordinal}` };
  }
}

/** A small seeded generator (Park and Miller), giving whole numbers below `bound`. */
function dice(seed: number): (bound: number) => number {
  return (bound) => (seed = (seed * 48_271) % 2_147_483_647) % bound;
}

/**
 * The moves that make a lineage of exactly `size` incarnations:
 * a chain of handoffs, one wide fork, a ladder of forks and merges, or a seeded mix of runs, errands, forks and merges.
 */
export function* movesOf(shape: Shape, lineageId: string, size: number): Generator<Move> {
  const script = new Script(lineageId);
  const roll = dice(20_270_101);
  yield script.activate();
  for (const command of STANDING) yield { incarnationId: lineageId, command };

  while (script.made < size) {
    const left = size - script.made;
    // The branch that has waited longest goes next, as agents that work side by side would.
    const [next = lineageId, other] = script.live;
    const luck = shape === "mixed" ? roll(100) : -1;

    if (shape === "ladder" && other) yield script.merge([next, other]);
    else if (shape === "chain" || left < 2) yield script.handoff(next);
    else if (shape === "fan") yield script.fork(next, Math.min(left, 1000));
    else if (shape === "ladder") yield script.fork(next, 2);
    else if (luck < 16 && script.live.length < BUSIEST) yield script.fork(next, Math.min(left, 2 + roll(2)));
    else if (luck < 38 && other) yield script.merge([next, other]);
    else if (luck < 46) yield script.reset(next);
    else if (luck < 56) yield* script.errand(next);
    else if (luck < 57) for (let count = Math.min(left, 14); count > 0; count--) yield* script.errand(next);
    else if (luck < 59)
      for (let count = Math.min(left, 12); count > 0; count--) yield script.handoff(script.live.at(-1) ?? next);
    else yield script.handoff(next);
  }
}
