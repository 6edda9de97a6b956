import { expect, test } from "vitest";
import { arrange, countOf } from "./scene";
import { graphOf } from "./testing/graph-of";
import { names, Story } from "./testing/stories";

/** A line for each track and a cell for each column. A fold is its count in brackets, and a ghost is a question mark. */
function drawn(story, window = {}, arrangement = {}) {
  const { items } = arrange(graphOf(story.steps, window), arrangement);
  const lines = [];
  for (const item of items) {
    const label = item.kind === "incarnation" ? item.key : item.kind === "ghost" ? "?" : `(${countOf(item)})`;
    lines[item.track] = (lines[item.track] ?? "").padEnd(item.column * 5) + label;
  }
  return `\n${lines.join("\n")}`;
}

test("a branch keeps its lane, and a merge takes the first of its parents'", () => {
  const story = new Story().fork("a", "b", "c").handoff("c", "d", "e").merge(["e", "b"], "f");
  expect(drawn(story)).toBe(`
a    b              f
     c    d    e`);
});

test("a merge that continues one parent's branch stays in that lane", () => {
  expect(drawn(new Story().fork("a", "b", "c").merge(["b", "c"], "d", "c"))).toBe(`
a    b
     c    d`);
});

test("a lane is used again once its branch has ended, and not before", () => {
  const story = new Story().delegate("a", "x", "y").end("y").handoff("a", "b").delegate("b", "z").handoff("b", "c");
  expect(drawn(story)).toBe(`
a    b    c
     x
     y    z`);
});

test("a reset comes after the backup that it restores", () => {
  expect(drawn(new Story().backup("a", "x").reset("a", "b", "x"))).toBe(`
a         b
     x`);
});

test("a straight run folds, all but its ends, and opens where it is asked to", () => {
  const story = new Story().handoff("a", ...names("h", 17)).fork("h16", "b", "c");
  expect(drawn(story)).toBe(`
a    h0   (14) h15  h16  b
                         c`);
  expect(drawn(story, { open: [{ from: 8, to: 8 }] })).toBe(`
a    h0   (6)  h7   (7)  h15  h16  b
                                   c`);
});

test("a wide fan folds, all but its first few and any that went on", () => {
  const story = new Story().delegate("a", ...names("d", 40)).handoff("d20", "e");
  expect(drawn(story)).toBe(`
a
     d0
     d1
     d2
     d3
     (35)
     d20  e`);
  expect(drawn(story, {}, { pinned: ["d30"] })).toMatch(/\(34\)\n.*d20.*\n.*d30$/);
  expect(
    drawn(story, {}, { openFans: ["a"] })
      .trim()
      .split("\n"),
  ).toHaveLength(41);
});

test("ghosts wait where their children would go, and never in one place", () => {
  const story = new Story().fork("a", "b", "c").handoff("c", "d");
  expect(drawn(story, { waiting: [["b", "d"], ["d"], ["b"]] })).toBe(`
a    b         ?
     c    d    ?
          ?`);
});
