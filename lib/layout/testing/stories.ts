import fc from "fast-check";
import type { Step } from "../lay-out";

/** Writes the steps of a lineage by hand. Ids stand for names. */
export class Story {
  readonly steps: Step[] = [];
  readonly live: string[] = [];
  readonly all: string[] = [];
  private readonly branches = new Map<string, string>();

  constructor(root = "a") {
    this.add("activate", root, [], root);
  }

  handoff(parent, ...children) {
    for (const child of children) {
      this.add("handoff", child, [parent], this.branches.get(parent)).end(parent);
      parent = child;
    }
    return this;
  }

  reset(parent, child, checkpoint = parent) {
    return this.add("reset", child, [parent], this.branches.get(parent), checkpoint).end(parent);
  }

  fork(parent, ...children) {
    for (const child of children) this.add("fork", child, [parent], child);
    return this.end(parent);
  }

  delegate(parent, ...children) {
    for (const child of children) this.add("delegate", child, [parent], child);
    return this;
  }

  backup(parent, child) {
    return this.add("copy", child, [parent], this.branches.get(parent)).end(child);
  }

  merge(parents, child, continues = undefined) {
    this.add("merge", child, parents, this.branches.get(continues) ?? child);
    for (const parent of parents) this.end(parent);
    return this;
  }

  end(id) {
    if (this.live.includes(id)) this.live.splice(this.live.indexOf(id), 1);
    this.steps.push({ ends: id });
    return this;
  }

  returnTo(delegator, ...delegates) {
    for (const id of delegates) {
      this.live.splice(this.live.indexOf(id), 1);
      this.steps.push({ ends: id, returns: { to: delegator, seq: this.steps.length } });
    }
    return this;
  }

  private add(operation, id, parents, principal, checkpoint = null) {
    this.branches.set(id, principal);
    this.live.push(id);
    this.all.push(id);
    this.steps.push({ arrives: { id, operation, parents, principal, checkpoint } });
    return this;
  }
}

export const names = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}${index}`);

const MOVES = [
  "handoff",
  "run",
  "reset",
  "fork",
  "fan",
  "delegate",
  "backup",
  "merge",
  "gather",
  "retire",
  "revive",
  "errand",
  "team",
  "return",
  "return late",
];
const move = fc.record({ kind: fc.constantFrom(...MOVES), a: fc.nat(999), b: fc.nat(999) });

/** Any lineage, with what only an imported one does too: going on from an incarnation that has ended. */
export const anyStory = fc.array(move, { maxLength: 30, size: "max" }).map((moves) => {
  const story = new Story();
  moves.forEach(({ kind, a, b }, index) => {
    const pick = (ids, n) => ids[n % ids.length];
    const [one, other, id] = [pick(story.live, a), pick(story.live, b), `n${index}.`];
    if (kind === "handoff") story.handoff(one, id);
    if (kind === "run") story.handoff(one, ...names(id, 4 + (b % 10)));
    if (kind === "reset") story.reset(one, id, pick(story.all, b));
    if (kind === "fork") story.fork(one, ...names(id, 2 + (b % 2)));
    if (kind === "fan") story[b % 2 ? "fork" : "delegate"](one, ...names(id, 13));
    if (kind === "delegate") story.delegate(one, id);
    if (kind === "backup") story.backup(one, id);
    if (kind === "merge" && one !== other) story.merge([one, other], id, b % 2 ? other : undefined);
    if (kind === "gather" && story.live.length > 8) story.merge(story.live.slice(-7), id);
    if (kind === "retire" && story.live.length > 1) story.end(one);
    if (kind === "errand") story.delegate(one, id).returnTo(one, id);
    if (kind === "team") story.delegate(one, ...names(id, 13)).returnTo(one, ...names(id, 13 - (b % 4)));
    if (kind === "return" && one !== other) story.returnTo(one, other);
    if (kind === "return late" && story.live.length > 1 && pick(story.all, b) !== one)
      story.returnTo(pick(story.all, b), one);
    if (kind === "revive") story.handoff(pick(story.all, b), id);
  });
  return story;
});
