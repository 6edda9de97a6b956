import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { descendsFrom, divergenceOf, dominanceUnder } from "./ancestry";
import { MutableFacts } from "./facts";

/** Builds a graph from each node's parents, with every node's ancestors worked out the slow way. */
function graphOf(parentLists: number[][]) {
  const facts = new MutableFacts("graph");
  const nodes = [];
  const ancestors: Set<number>[] = [];
  [[], ...parentLists].forEach((list, ordinal) => {
    const parents = [...new Set(list)].map((n) => nodes[n]);
    nodes.push({ id: `n${ordinal}`, ordinal, parents: parents.map(({ id }) => id), ...dominanceUnder(facts, parents) });
    facts.add("incarnation", nodes[ordinal]);
    ancestors.push(new Set([ordinal, ...list.flatMap((n) => [...ancestors[n]])]));
  });
  return { facts, nodes, ancestors };
}

const stepBack = fc.oneof({ weight: 4, arbitrary: fc.nat(2) }, { weight: 1, arbitrary: fc.nat(40) });
const parentsOfOne = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(stepBack) },
  { weight: 1, arbitrary: fc.array(stepBack, { minLength: 2, maxLength: 3 }) },
);
const graphs = fc
  .array(parentsOfOne, { minLength: 2, maxLength: 70, size: "max" })
  .map((lists) => lists.map((steps, index) => steps.map((step) => Math.max(0, index - step))));

test("descent and divergence agree with a full walk, on any graph", () => {
  const property = fc.property(
    graphs,
    fc.array(fc.array(fc.nat(), { minLength: 2, maxLength: 4 }), { minLength: 20 }),
    (lists, picks) => {
      const { facts, nodes, ancestors } = graphOf(lists);
      for (const pick of picks) {
        const heads = [...new Set(pick.map((n) => n % nodes.length))];
        if (heads.length < 2) continue;
        const [a, b] = heads;
        expect(descendsFrom(facts, nodes[a], nodes[b])).toBe(ancestors[a].has(b));

        const unshared = heads
          .flatMap((head) => [...ancestors[head]])
          .filter((n) => !heads.every((head) => ancestors[head].has(n)));
        expect(
          divergenceOf(
            facts,
            heads.map((head) => nodes[head]),
          ).ordinal,
        ).toBe(Math.min(...unshared));
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the divergence of a branch that keeps syncing from another is found without walking their past", () => {
  const rowsRead = (rounds: number) => {
    const lists = [[0], [0]];
    let [follower, leader] = [1, 2];
    for (let round = 0; round < rounds; round++) {
      const messenger = lists.push([leader]);
      leader = lists.push([leader]);
      follower = lists.push([follower, messenger]);
    }
    const { facts, nodes } = graphOf(lists);
    const reading = vi.spyOn(facts, "get");
    expect(divergenceOf(facts, [nodes[follower], nodes[leader]]).ordinal).toBe(1);
    return reading.mock.calls.length;
  };
  expect(rowsRead(300)).toBeLessThan(3 * rowsRead(10));
});
