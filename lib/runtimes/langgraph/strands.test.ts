import { expect, test } from "vitest";
import { meetingAt } from "./joins";
import { replaysIn } from "./runs";
import type { Step } from "./step";
import { draw, type Strand } from "./strands";

/** A step is its tasks, as "a>b,c d": a triggered b and c, and d nothing. A task is triggered by its own name. */
function stepsOf(...steps: string[]): Step[] {
  return steps.map((tasks, number) => ({
    id: `${number}`,
    parent: `${number - 1}`,
    number,
    source: "loop",
    toolsAsked: [],
    tasks: tasks.split(" ").map((task) => {
      const [node = "", next] = task.split(">");
      return { id: node, node, trigger: node, wrote: { channels: next?.split(",") ?? [], sends: 0 } };
    }),
  }));
}

const nameOf = (strand?: Strand) => (strand?.kind === "trunk" ? "trunk" : `${strand?.kind} ${strand?.name}`);

/** Who meets at the last step's task "z", when only the strands with these names are on record. */
function meeting(steps: Step[], recorded: string) {
  const join = draw(steps, "end").running.get("z");
  if (join?.kind !== "join") throw new Error(`z runs as ${nameOf(join)}`);
  const strands = meetingAt(join, ({ name }) => recorded.includes(name));
  return strands.map(nameOf).sort();
}

test("a task that triggers one task is the same strand, and a branch lasts until it is joined", () => {
  expect(nameOf(draw(stepsOf("a>b", "b>c", "c"), "end").running.get("c"))).toBe("trunk");
  const { running, whole } = draw(stepsOf("a>b,c", "b>d c", "d"), "end");
  expect([nameOf(running.get("d")), nameOf(whole)]).toEqual(["branch b", "join end"]);
});

const NESTED = stepsOf("a>b,c", "b>d,e c>z", "d>f e>f", "f>z", "z");
const CROSSED = stepsOf("a>b,c", "b>d,e c>f", "d>f e>z", "f>z", "z");

test.each([
  ["nested", NESTED, "", ["trunk"]],
  ["nested", NESTED, "bc", ["branch b", "branch c"]],
  ["nested", NESTED, "bcde", ["branch c", "join f"]],
  ["crossed", CROSSED, "", ["trunk"]],
  ["crossed", CROSSED, "bc", ["branch b", "branch c"]],
  ["crossed", CROSSED, "bcde", ["branch e", "join f"]],
  ["crossed", CROSSED, "bcdef", ["branch e", "join f"]],
])("%s forks meet as far as they are on record", (_, steps, recorded, expected) => {
  expect(meeting(steps, recorded)).toEqual(expected);
});

test("a join of some of a fork's branches needs that fork", () => {
  expect(meeting(stepsOf("a>b,c,d", "b>z c>z d", "z"), "")).toEqual(["branch b", "branch c"]);
});

test("a thousand rounds of fanning out and in that nobody recorded come to the trunk", () => {
  const rounds = Array.from({ length: 1000 }, () => ["a>b,c", "b>a c>a"]).flat();
  let strand = draw(stepsOf(...rounds, "a"), "end").running.get("a");
  while (strand?.kind === "join") [strand] = meetingAt(strand, () => false);
  expect(nameOf(strand)).toBe("trunk");
});

test("going back is a replay once something has run from there", () => {
  const history = "1:0:loop 2:1:loop 3:1:update 4:1:update 5:4:loop 6:5:update 7:6:loop 8:2:fork".split(" ");
  const steps = history.map((step) => step.split(":")).map(([id, parent, source]) => ({ id, parent, source }) as Step);
  expect(replaysIn(steps)).toEqual([
    { id: "4", from: "1" },
    { id: "8", from: "2" },
  ]);
});
