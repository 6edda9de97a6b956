import { first, unique, uniqueBy } from "../lists";
import type { Facts } from "./facts";
import { each } from "./missing";
import type { Dominance, IncarnationRow } from "./rows";

// Ancestry without walking a lineage's history.
//
// An incarnation's dominator is the latest one through which every path from the root to it passes: its parent,
// or for a merge, the point where the parents' lines meet. Dominators form a tree, and each node also keeps one
// skew-binary jump pointer up that tree (Myers, 1983), so any climb takes O(log n) steps.

type Node = IncarnationRow;

const node = (facts: Facts, id: string): Node => facts.need("incarnation", id);

/** The highest of `start` and its dominators for which `holds` is true. It must not turn true again higher up. */
function climb(facts: Facts, start: Node, holds: (above: Node) => boolean): Node {
  let at = start;
  while (at.dominator && at.jump) {
    const next = facts.needAll("incarnation", [at.jump, at.dominator]).find(holds);
    if (!next) break;
    at = next;
  }
  return at;
}

const climbTo = (facts: Facts, start: Node, depth: number): Node =>
  start.depth <= depth ? start : climb(facts, start, (above) => above.depth >= depth);

function commonDominator(facts: Facts, nodes: readonly Node[]): Node {
  const depth = Math.min(...nodes.map((one) => one.depth));
  let level = uniqueBy(
    each(nodes, (one) => climbTo(facts, one, depth)),
    (one) => one.id,
  );
  while (level.length > 1) {
    // Nodes of one depth jump equally far, so a jump is safe while it still lands on different nodes.
    const jumps = unique(level.flatMap((one) => one.jump ?? []));
    const next = jumps.length > 1 ? jumps : unique(level.flatMap((one) => one.dominator ?? []));
    level = facts.needAll("incarnation", next);
  }
  return first(level);
}

export function dominanceUnder(facts: Facts, parents: readonly Node[]): Dominance {
  if (parents.length === 0) return { depth: 0, dominator: null, jump: null, parted: null };
  const dominator = commonDominator(facts, parents);
  const once = dominator.jump ? node(facts, dominator.jump) : null;
  const twice = once?.jump ? node(facts, once.jump) : null;
  const doubles = once && twice && dominator.depth - once.depth === once.depth - twice.depth;
  const parting = parents.length > 1 ? partingOf(facts, parents) : null;
  return {
    depth: dominator.depth + 1,
    dominator: dominator.id,
    jump: doubles ? twice.id : dominator.id,
    parted: parting && { at: parting.at.id, lackedBy: first(parents.slice(parting.lackedBy)).id },
  };
}

export function descendsFrom(facts: Facts, start: Node, ancestor: Node): boolean {
  if (ancestor.ordinal === 0) return true;
  const seen = new Set<string>();
  let frontier = [start];
  while (frontier.length > 0) {
    if (frontier.some(({ id }) => id === ancestor.id)) return true;
    // Any path from the ancestor passes through every dominator that is younger than it.
    const younger = frontier.filter(({ ordinal }) => ordinal > ancestor.ordinal);
    const tops = each(younger, (one) => climb(facts, one, ({ ordinal }) => ordinal > ancestor.ordinal));
    const next = unique(tops.flatMap(({ parents }) => parents)).filter((id) => !seen.has(id));
    for (const id of next) seen.add(id);
    frontier = facts.needAll("incarnation", next);
  }
  return false;
}

/** The earliest incarnation that is an ancestor of (or is) some of `heads` but not all. */
export const divergenceOf = (facts: Facts, heads: readonly Node[]): Node => partingOf(facts, heads).at;

/** `lackedBy` is the index of a head that does not descend from it. */
type Parting = { at: Node; lackedBy: number };

function partingOf(facts: Facts, heads: readonly Node[]): Parting {
  const { depth } = commonDominator(facts, heads);
  const tops = each(heads, (head) => climbTo(facts, head, depth + 1));
  // Lines can only have crossed at or before a top that is a merge. What came after that cannot be the earliest.
  const crossing = Math.max(0, ...tops.map((top) => (top.depth > depth && top.parents.length > 1 ? top.ordinal : 0)));
  const starts = each(heads, (head) => climb(facts, head, (above) => above.depth > depth && above.ordinal >= crossing));
  return earliestUnshared(facts, starts);
}

const has = (mask: bigint, index: number): boolean => ((mask >> BigInt(index)) & 1n) === 1n;

/** Walks back from the latest node, noting which of `starts` reach each one, until all reach all that is left. */
function earliestUnshared(facts: Facts, starts: readonly Node[]): Parting {
  const everyone = (1n << BigInt(starts.length)) - 1n;
  const open = new Map<string, { node: Node; reachedBy: bigint }>();
  const reach = (one: Node, by: bigint): void =>
    void open.set(one.id, { node: one, reachedBy: by | (open.get(one.id)?.reachedBy ?? 0n) });
  starts.forEach((start, index) => reach(start, 1n << BigInt(index)));

  let earliest: Parting | undefined;
  const note = (at: Node, lackedBy: number): void => {
    if (!earliest || at.ordinal < earliest.at.ordinal) earliest = { at, lackedBy };
  };

  // Before the point where a merge's parents parted, any one of them stands for all. So if that point is unshared here
  // too, the walk can leave out the side that leads to it, however often that side has synced from the other.
  let triesLeft = starts.length;
  function parentsToFollow({ parents, parted }: Node, reachedBy: bigint): string[] {
    if (!parted || triesLeft-- <= 0) return parents;
    const at = node(facts, parted.at);
    const lackedBy = starts.findIndex((start, index) => !has(reachedBy, index) && !descendsFrom(facts, start, at));
    if (lackedBy < 0) return parents;
    note(at, lackedBy);
    return [parted.lackedBy];
  }

  while ([...open.values()].some(({ reachedBy }) => reachedBy !== everyone)) {
    const { node: latest, reachedBy } = [...open.values()].reduce((a, b) => (a.node.ordinal > b.node.ordinal ? a : b));
    open.delete(latest.id);
    const lackedBy = starts.findIndex((_, index) => !has(reachedBy, index));
    if (lackedBy >= 0) note(latest, lackedBy);
    const parents = lackedBy >= 0 ? parentsToFollow(latest, reachedBy) : latest.parents;
    for (const parent of facts.needAll("incarnation", parents)) reach(parent, reachedBy);
  }
  return earliest ?? { at: first(starts), lackedBy: 0 };
}
