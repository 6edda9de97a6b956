import { describe, expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { names } from "@/lib/layout/testing/stories";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { generateLineage } from "@/scripts/bench/generate-lineage";
import { movesOf } from "@/scripts/bench/shapes";
import { desk, pay, prefer, promise } from "./testing/desk";

useScratchDatabase();
const api = apiClient();

const graphOf = (lineage, query = {}) => api.get(`${lineage.path}/graph?${new URLSearchParams(query)}`);
const litIn = async (lineage, query) =>
  (await graphOf(lineage, query)).nodes.filter((node) => node.lit).map((node) => node.name);

test("a node has its status and its branch's duties and doubts, now and as of an event", async () => {
  const lineage = await desk(api);
  await lineage.command("root", promise("c1"));
  const before = await lineage.seq();
  await lineage.fork("root", ["a", "b"], [{ commitment: "c1", rule: "assigned", to: lineage.id("b") }]);
  await lineage.command("a", pay("k1"));

  expect((await graphOf(lineage)).nodes).toMatchObject([
    { name: "root", status: "superseded", rank: 0, lane: 0, duties: 0 },
    { name: "a", status: "active", rank: 1, lane: 0, duties: 0, doubts: 1 },
    { name: "b", status: "active", rank: 1, lane: 1, duties: 1, doubts: 0 },
  ]);
  expect(await graphOf(lineage, { asOf: before })).toMatchObject({
    incarnations: 1,
    nodes: [{ name: "root", status: "active", duties: 1 }],
  });
});

test("a flagged merge is a ghost that follows its parents, until it is decided", async () => {
  const lineage = await desk(api);
  await lineage.fork("root", ["a", "b"]);
  const { reviewId } = await lineage.merge(["a", "b"], "m", {});
  await lineage.handoff("b", "b2");
  const waiting = await lineage.seq();
  const ghosts = [{ reviewId, operation: "merge", links: [{ id: lineage.id("a") }, { id: lineage.id("b2") }] }];
  expect((await graphOf(lineage)).ghosts).toMatchObject(ghosts);

  await api.post(`/reviews/${reviewId}/decision`, { decision: "reject", reason: "Not yet." });
  expect((await graphOf(lineage)).ghosts).toEqual([]);
  expect((await graphOf(lineage, { asOf: waiting })).ghosts).toMatchObject(ghosts);
});

test("only a lineage with an identity has sessions that missed their preamble", async () => {
  const lineage = await desk(api, { identity: { text: "Be exact.", author: "Support" } });
  await lineage.command("root", { type: "preamble.deliver" });
  await lineage.handoff("root", "next");
  expect((await graphOf(lineage)).nodes.map((node) => node.missedPreamble)).toEqual([false, true]);
  expect((await graphOf(await desk(api))).nodes[0].missedPreamble).toBe(false);
});

test("a run is folded, but never around the node asked for or one that was live then", async () => {
  const lineage = await desk(api);
  await lineage.handoff("root", ...names("h", 10));
  const midway = await lineage.seq();
  await lineage.handoff("h9", ...names("i", 10));
  const outline = async (query) =>
    (await graphOf(lineage, query)).nodes.map(({ name, count }) => (count > 1 ? count : name));

  expect(await outline({})).toEqual(["root", "h0", 17, "i8", "i9"]);
  expect(await outline({ node: lineage.id("h5") })).toEqual(["root", "h0", 4, "h5", 12, "i8", "i9"]);
  expect(await outline({ asOf: midway })).toEqual(["root", "h0", 8, "h9"]);
  expect(await outline({ open: "all" })).toHaveLength(21);
});

test("a window has the edges that cross it from end to end", async () => {
  const lineage = await desk(api);
  await lineage.fork("root", ["idle", "busy"]);
  await lineage.handoff("busy", ...names("h", 20));
  await lineage.merge(["idle", "h19"], "m");
  const { nodes, beyond } = await graphOf(lineage, { open: "all", rank: 10, reach: 1 });
  expect(nodes.map((node) => node.name)).toEqual(["h7", "h8", "h9"]);
  expect(beyond.map((node) => lineage.nameOf(node.id))).toEqual(["h10", "m"]);
});

test("placements are the same whether a lineage is written at once or move by move", async () => {
  await generateLineage("mixed", "batch", 120);
  for (const move of movesOf("mixed", "single", 120)) {
    await ("command" in move
      ? api.post(`/incarnations/${move.incarnationId}/commands`, move.command)
      : api.post("/operations", move));
  }
  const drawn = async (id) =>
    JSON.stringify((await api.get(`/lineages/${id}/graph?reach=200`)).nodes)
      .replaceAll(id, "")
      .replace(/At":"[^"]+"/g, 'At":"some time"');
  expect((await api.get("/lineages/batch")).counts).toMatchObject({ incarnations: 120, openReviews: 0 });
  expect(await drawn("batch")).toBe(await drawn("single"));
});

describe("lighting", () => {
  async function forked() {
    const lineage = await desk(api);
    await lineage.handoff("root", "maker");
    await lineage.delegate("maker", "early");
    await lineage.command("maker", promise("c1"));
    await lineage.command("maker", prefer(0.5));
    await lineage.command("maker", pay("k1"));
    await lineage.command("maker", { type: "effect.confirm", key: "k1", receipt: 1 });
    await lineage.fork("maker", ["a", "b"], [{ commitment: "c1", rule: "assigned", to: lineage.id("b") }]);
    await lineage.handoff("b", "b2");
    await lineage.command("b2", { type: "commitment.discharge", id: "c1", evidence: "Paid." });
    await lineage.handoff("b2", "b3");
    return lineage;
  }

  test("a trace lights those whose manifests had the thing", async () => {
    const lineage = await forked();
    expect(await litIn(lineage, { trace: "commitment:c1" })).toEqual(["maker", "b", "b2"]);
    expect(await litIn(lineage, { trace: "preference:risk" })).toEqual(["maker", "a", "b", "b2", "b3"]);
    expect(await litIn(lineage, { trace: "effect:k1" })).toEqual(["maker", "a", "b", "b2", "b3"]);
    expect(await litIn(lineage, { trace: "preference:risk", scope: "mail" })).toEqual([]);
  });

  test("a focus lights ancestors, descendants, or the paths from a common ancestor", async () => {
    const lineage = await forked();
    const { id } = lineage;
    expect(await litIn(lineage, { focus: `ancestors:${id("b2")}` })).toEqual(["root", "maker", "b", "b2"]);
    expect(await litIn(lineage, { focus: `descendants:${id("b")}` })).toEqual(["b", "b2", "b3"]);
    expect(await litIn(lineage, { focus: `between:${id("a")},${id("b2")}` })).toEqual(["maker", "a", "b", "b2"]);
  });

  test("a focus reaches a window that is far from its node", async () => {
    await generateLineage("mixed", "far", 400);
    const all = (await api.get("/lineages/far/incarnations?limit=1000")).items;
    const last = all.at(-1).id;
    const ancestors = new Set([last]);
    for (const { id, parents } of all.toReversed()) if (ancestors.has(id)) parents.forEach((one) => ancestors.add(one));

    const { nodes } = await api.get(`/lineages/far/graph?rank=10&reach=8&focus=ancestors:${last}`);
    expect(nodes.map((node) => node.lit)).toEqual(nodes.map((node) => ancestors.has(node.id)));
    expect(new Set(nodes.map((node) => node.lit)).size).toBe(2);
  });
});

test.each([
  ["node=nobody", 404, /^node: this lineage has no incarnation 'nobody'/],
  ["focus=ancestors:nobody", 404, /^focus: /],
  ["open=3", 400, /open.*ranks such as/],
  ["trace=promise:1", 400, /trace.*commitment:<id>/],
  ["reach=5000", 400, /reach.*1 to 200/],
])("?%s is refused, and the answer says why", async (query, status, detail) => {
  const answer = await api.send("GET", `${(await desk(api)).path}/graph?${query}`);
  expect([answer.status, answer.body.detail]).toEqual([status, expect.stringMatching(detail)]);
});

test("a thumbnail has a bounded part of a lineage, and only for those who may read it", async () => {
  await generateLineage("ladder", "tall", 90);
  const [{ dots }] = (await api.get("/thumbnails?ids=tall")).items;
  expect(dots).toHaveLength(40);
  const limited = await api.asRole("viewer", { label: "team:other" });
  expect((await limited.send("GET", "/thumbnails?ids=tall")).status).toBe(403);
});
