import fc from "fast-check";
import { expect, test } from "vitest";
import { ancestorSweep, descendantSweep } from "./ancestry";
import { boxOf, DIRECTIONS, routeOf } from "./geometry";
import { layOut } from "./lay-out";
import { arrange, countOf } from "./scene";
import { graphOf, UNFOLDED } from "./testing/graph-of";
import { anyStory } from "./testing/stories";

const holds = (...property) => fc.assert(fc.property(...property), { seed: 5, numRuns: 150 });

const anyScene = fc
  .record({ story: anyStory, folded: fc.boolean(), centre: fc.nat(30), reach: fc.constantFrom(3, 1000) })
  .map(({ story, folded, ...window }) => {
    const waiting = [story.live.slice(0, 1), story.live.slice(-3)];
    const graph = graphOf(story.steps, { ...window, waiting, open: folded ? [] : UNFOLDED });
    return arrange(graph, { openFans: folded ? [] : "all" });
  });

const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const segment = (a, b) => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

test.each(DIRECTIONS)("no two nodes overlap, going %s", (direction) => {
  holds(anyScene, ({ items }) => {
    const boxes = items.map((item) => boxOf(item, direction));
    return boxes.every((box, index) => !boxes.slice(0, index).some((other) => meet(box, other)));
  });
});

test.each(DIRECTIONS)("no edge runs through a node, going %s", (direction) => {
  holds(anyScene, ({ items, edges }) => {
    const boxes = items.map((item) => boxOf(item, direction));
    return edges.every((edge) => {
      const points = routeOf(edge, direction);
      const segments = points.slice(1).map((point, index) => segment(points[index], point));
      return !segments.some((part) => boxes.some((box) => meet(part, box)));
    });
  });
});

test("every parent comes before its child, with an edge between them", () => {
  holds(anyStory, ({ steps }) => {
    const { items, edges } = arrange(graphOf(steps, { open: UNFOLDED }), { openFans: "all" });
    const columns = new Map(items.map((item) => [item.key, item.column]));
    const drawn = new Set(edges.map((edge) => `${edge.from.key} ${edge.to.key}`));
    return steps.every(({ arrives: child }) =>
      (child?.parents ?? []).every((id) => columns.get(id) < columns.get(child.id) && drawn.has(`${id} ${child.id}`)),
    );
  });
});

test("every return is drawn, to a join in its delegator's lane that the delegator's later children follow", () => {
  holds(anyStory, ({ steps }) => {
    const { items, edges } = arrange(graphOf(steps, { open: UNFOLDED }), { openFans: "all" });
    const spots = new Map(items.map((item) => [item.key, item]));
    const ways = new Map(edges.filter(({ kind }) => kind === "return").map(({ from, to }) => [from.key, to]));
    const joins = new Map();
    for (const { arrives, ends, returns } of steps) {
      for (const parent of arrives?.parents ?? [])
        expect(spots.get(arrives.id).column).toBeGreaterThan(joins.get(parent) ?? -1);
      if (!returns) continue;
      expect(ways.get(ends)).toMatchObject({ key: returns.to, track: spots.get(returns.to).track });
      joins.set(returns.to, ways.get(ends).column);
    }
  });
});

test("folding loses nobody", () => {
  holds(anyStory, ({ steps, all }) => {
    expect(arrange(graphOf(steps)).items.reduce((sum, item) => sum + countOf(item), 0)).toBe(all.length);
  });
});

test("appending moves no node on the grid", () => {
  holds(anyStory, fc.nat(), ({ steps }, cut) => {
    const { placed } = layOut(steps);
    const earlier = [...layOut(steps.slice(0, cut % steps.length)).placed.values()];
    return earlier.every(({ id, rank, lane }) => placed.get(id).rank === rank && placed.get(id).lane === lane);
  });
});

test("appending moves no node on the screen, and folds none away", () => {
  holds(anyStory, fc.nat(), ({ steps }, cut) => {
    const previous = arrange(graphOf(steps.slice(0, 1 + (cut % steps.length))));
    const open = previous.columns.filter(({ from, to }) => from === to);
    const now = new Map(arrange(graphOf(steps, { open }), { previous }).items.map((item) => [item.key, item]));
    for (const { key, column, track } of previous.items.filter((item) => item.kind === "incarnation")) {
      expect(now.get(key)).toMatchObject({ column, track });
    }
  });
});

test("appending moves no fold's card, while one of those that it began with is still in it", () => {
  holds(anyStory, fc.nat(), ({ steps }, cut) => {
    const previous = arrange(graphOf(steps.slice(0, 1 + (cut % steps.length))));
    const open = previous.columns.filter(({ from, to }) => from === to);
    const now = new Map(arrange(graphOf(steps, { open }), { previous }).items.map((item) => [item.key, item]));
    for (const { key, column, track, lane } of previous.items.filter((item) => "members" in item)) {
      if (now.get(key)?.members.some((member) => member.lane === lane))
        expect(now.get(key)).toMatchObject({ column, track });
    }
  });
});

test("moving the window moves no node", () => {
  holds(anyStory, fc.nat(20), ({ steps }, centre) => {
    const previous = arrange(graphOf(steps, { centre, reach: 4 }));
    const next = arrange(graphOf(steps, { centre: previous.columns.at(-1).from, reach: 4 }), { previous });
    const before = new Map(previous.items.map((item) => [item.key, item]));
    for (const { key, column, track } of next.items.filter((item) => before.has(item.key))) {
      expect(before.get(key)).toMatchObject({ column, track });
    }
  });
});

test("sweeps that pass over plain nodes find the same relatives as a walk of every edge", () => {
  holds(anyStory, fc.nat(), ({ steps, all }, choice) => {
    const start = all[choice % all.length];
    const nodes = [...layOut(steps).placed.values()].sort((a, b) => a.rank - b.rank);
    const [ancestors, descendants] = [new Set([start]), new Set([start])];
    for (const { id, links } of nodes.toReversed()) if (ancestors.has(id)) links.forEach((l) => ancestors.add(l.id));
    for (const { id, links } of nodes) if (links.some((link) => descendants.has(link.id))) descendants.add(id);

    const seen = nodes.filter((node) => !node.plain || node.id === start);
    expect(seen.toReversed().filter(ancestorSweep(start))).toEqual(
      seen.toReversed().filter(({ id }) => ancestors.has(id)),
    );
    expect(seen.filter(descendantSweep(start))).toEqual(seen.filter(({ id }) => descendants.has(id)));
  });
});
