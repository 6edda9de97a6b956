import { expect, test } from "vitest";
import { layOut } from "./lay-out";
import { neighbourOf } from "./neighbours";
import { arrange, countOf } from "./scene";
import { graphOf } from "./testing/graph-of";
import { names, Story } from "./testing/stories";
import { thumbnailOf } from "./thumbnail";
import { durationOf } from "./timing";

const sceneOf = (story, window = {}) => arrange(graphOf(story.steps, window));
const cells = ({ items }) => items.map(({ key, column, track }) => `${key} ${column} ${track}`);
const waysBack = ({ edges }) =>
  edges.filter(({ kind }) => kind === "return").map(({ from, to }) => `${from.key} > ${to.key} ${to.column}`);

const twoTeams = () =>
  new Story().delegate("a", "b", "c").returnTo("a", "c", "b").delegate("a", "d", "e").returnTo("a", "d", "e");

test("delegates that ran side by side share a join, and what comes next follows it", () => {
  const scene = sceneOf(twoTeams().handoff("a", "f"));
  expect(cells(scene)).toEqual(["a 0 0", "b 1 1", "c 1 2", "d 2 1", "e 2 2", "f 3 0"]);
  expect(waysBack(scene)).toEqual(["b > a 1.5", "c > a 1.5", "d > a 2.5", "e > a 2.5"]);
  expect(scene.edges.find(({ child }) => child === "f").from).toMatchObject({ column: 2.5, track: 0 });
});

test("a delegate that outlasts later ones keeps its lane, and comes back after them", () => {
  const story = new Story().delegate("a", "slow", "b").returnTo("a", "b").delegate("a", "c").returnTo("a", "c", "slow");
  expect(cells(sceneOf(story))).toEqual(["a 0 0", "slow 1 1", "b 1 2", "c 2 2"]);
  expect(waysBack(sceneOf(story))).toEqual(["b > a 1.5", "c > a 2.5", "slow > a 2.5"]);
});

test("a delegate's own delegates come back before it does", () => {
  const story = new Story().delegate("a", "b").delegate("b", "c").returnTo("b", "c").returnTo("a", "b");
  expect(waysBack(sceneOf(story))).toEqual(["c > b 2.5", "b > a 2.5"]);
});

test("each wide fan-out folds by itself, and has one way back", () => {
  const story = new Story();
  for (const team of [names("x", 12), names("y", 14)]) story.delegate("a", ...team).returnTo("a", ...team);
  const scene = sceneOf(story);
  expect(scene.items.filter(({ kind }) => kind === "fan").map(countOf)).toEqual([8, 10]);
  expect(waysBack(scene)).toHaveLength(10);
});

test("a window in the middle of a long session holds its own part, and a way back that crosses it", () => {
  const story = new Story().delegate("a", "slow");
  for (const id of names("d", 100)) story.delegate("a", id).returnTo("a", id);
  const graph = graphOf(story.returnTo("a", "slow").steps, { centre: 50, reach: 2 });
  expect(graph.beyond.map(({ id }) => id)).toEqual(["d52", "d99"]);
  expect(graph.returns.map(({ delegate }) => delegate.id)).toContain("slow");
});

test("the arrow keys step through a join", () => {
  const scene = sceneOf(twoTeams());
  const step = (key, heading) =>
    neighbourOf(
      scene,
      scene.items.find((item) => item.key === key),
      heading,
    )?.key;
  expect([step("a", "child"), step("c", "child"), step("e", "child")]).toEqual(["b", "e", undefined]);
  expect([step("e", "parent"), step("c", "parent")]).toEqual(["c", "a"]);
});

test("a thumbnail draws the lines to and from a join", () => {
  const { placed } = layOut(new Story().delegate("a", "b").returnTo("a", "b").delegate("a", "c").steps);
  const { joinLines } = thumbnailOf("a", [...placed.values()]);
  expect(joinLines.map(({ from, to }) => `${from} > ${to}`)).toEqual(["1.5,0 > 2,1", "1,1 > 1.5,0", "0,0 > 1.5,0"]);
});

test.each([
  [-5, "under 1 s"],
  [59, "59 s"],
  [370, "6 min"],
  [5400, "90 min"],
  [30_000, "8 h"],
  [260_000, "3 days"],
])("%i seconds are %s", (seconds, words) => {
  expect(durationOf(new Date(0).toISOString(), new Date(seconds * 1000).toISOString())).toBe(words);
});
