import { expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { lineageIn, rows } from "@/lib/importers/testing/import";
import { rebuildStore } from "@/lib/service/audit/maintenance";
import { verifyStore } from "@/lib/service/audit/verify";
import { desk } from "@/lib/service/graph/testing/desk";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

useScratchDatabase({ perTest: true });
const api = apiClient();

const session = (id, type?, parent?) => ({
  type: "session",
  session: id,
  transcriptId: id,
  source: "test",
  origin: type && { type, session: parent },
});
const sent = (id, by = "main") => session(id, "delegate", by);
const end = (id, returned?) => ({ type: "end", session: id, reason: "Done.", returned });
const compacted = (id) => ({ type: "compaction", session: id, ordinal: 1 });

/** A minute apart. */
const timed = (story) => story.map((one, minute) => ({ ...one, at: new Date(1e12 + minute * 60_000).toISOString() }));
const send = (story) => api.post("/imports/observations", { observations: timed(story) });
const incarnations = async () => (await lineageIn(api, "main")).incarnations;
const returns = async () =>
  rows(
    (await incarnations()).filter(({ returnedTo }) => returnedTo),
    "id",
    "returnedTo",
  );
async function drawing(query = "") {
  const { nodes, returns } = await api.get(`/lineages/main/graph${query}`);
  return { cells: rows(nodes, "id", "rank", "lane"), joins: returns.map(({ delegate, rank }) => [delegate.id, rank]) };
}

const STORY = [
  session("main"),
  ...[sent("a"), sent("b"), end("a"), end("b")],
  ...[sent("c"), sent("inner", "c"), end("inner"), compacted("main"), end("c")],
  ...[sent("stopped"), end("stopped", false), session("copy", "fork", "main")],
];

test("a subagent returns to whoever was at work in its delegator's session, unless it was stopped", async () => {
  await send(STORY);
  const next = (await incarnations()).find(({ operation }) => operation === "handoff").id;
  expect(await returns()).toEqual([
    ["a", "main"],
    ["b", "main"],
    ["c", next],
    ["inner", "c"],
  ]);
});

test("across a fork it returns to the session that sent it, and across a handoff to the new one", async () => {
  await send([
    session("main"),
    sent("a"),
    sent("b"),
    session("copy", "fork", "main"),
    end("a"),
    session("plan", "handoff", "main"),
    end("b"),
  ]);
  const kept = (await incarnations()).find(
    ({ operation, transcriptId }) => operation === "fork" && transcriptId === "main",
  );
  expect(await returns()).toEqual([
    ["a", kept.id],
    ["b", "plan"],
  ]);
});

test("ends that are on record without their returns gain them, once, and are drawn as a first import draws them", async () => {
  await send(STORY.map((one) => (one.type === "end" ? { ...one, returned: false } : one)));
  expect(await returns()).toEqual([]);
  await send(STORY);
  const next = (await incarnations()).find(({ operation }) => operation === "handoff").id;
  expect(await returns()).toEqual([
    ["a", "main"],
    ["b", "main"],
    ["c", next],
    ["inner", "c"],
  ]);
  const [{ seq }, drawn] = [await api.get("/lineages/main"), await drawing()];
  expect(drawn.joins).toEqual([
    ["a", 1],
    ["b", 1],
    ["inner", 3],
    ["c", 3],
  ]);

  await send(STORY);
  expect(await api.get("/lineages/main")).toMatchObject({ seq });
  expect(await verifyStore()).toMatchObject({ ok: true });
  await rebuildStore();
  expect(await drawing()).toEqual(drawn);
});

test("the graph is the same whether it was written at once or step by step, and has no join before its time", async () => {
  const story = [session("main"), sent("slow"), sent("a"), end("a"), sent("b"), end("slow"), end("b")];
  for (const observation of timed(story)) await api.post("/imports/observations", { observations: [observation] });
  const drawn = await drawing();
  expect(drawn.joins).toEqual([
    ["a", 1],
    ["slow", 2],
    ["b", 2],
  ]);
  await rebuildStore();
  expect(await drawing()).toEqual(drawn);
  const { seq } = await api.get("/incarnations/b");
  expect((await drawing(`?asOf=${seq}`)).joins).toEqual([["a", 1]]);
});

test("a governed delegate returns only if it says so, and to its delegator's successor", async () => {
  const lineage = await desk(api);
  for (const name of ["a", "b"]) await lineage.delegate("root", name);
  await lineage.handoff("root", "next");
  const retire = async (name, returned?) =>
    (await lineage.command(name, { type: "retire", reason: "Done.", returned })).incarnation.returnedTo;
  expect([await retire("a", true), await retire("b")]).toEqual([lineage.id("next"), null]);
  const mermaid = await (await api.send("GET", `${lineage.path}/export?format=mermaid`)).body;
  expect(mermaid).toMatch(/j0\(\(join\)\)[^]*n\d --> j0[^]*n\d --- j0/);
  expect(await retire("next", true)).toBeNull();
});
