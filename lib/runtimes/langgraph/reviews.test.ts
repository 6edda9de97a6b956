import { Command, interrupt } from "@langchain/langgraph";
import { expect, test, vi } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { builderOf, checkpointBefore, DIAMOND, holdIn, newApp, owedBy, promises, thread } from "./testing/graphs";

useScratchDatabase();

const openPromise = (asks) => builderOf(DIAMOND, { intake: asks(promises("call")), billing: asks(), care: asks() });

const conflicting = (asks, more = {}) =>
  builderOf(DIAMOND, { billing: asks(promises("refund")), care: asks(promises("replacement")), ...more });

async function keepTheRefund(app, reviewId: string) {
  const [{ id: finding }] = (await app.admin.review(reviewId)).plan.findings;
  const drop = [{ commitment: "replacement", as: "released", evidence: "They chose the refund" }];
  await app.approve(reviewId, { resolutions: [{ finding, reason: "One is enough", drop }] });
}

test("a fork holds the thread under one review, and any process goes on once it is decided", async () => {
  const app = await newApp();
  const hold = holdIn(await app.start(openPromise).invoke({}, thread()));
  expect(hold).toEqual({
    reviewId: expect.any(String),
    kind: "fork",
    url: `${app.options.url}/reviews/${hold.reviewId}`,
  });
  expect(holdIn(await app.start(openPromise).invoke(null, thread()))).toEqual(hold);
  const [{ request }, ...others] = await app.reviews();
  expect(others).toEqual([]);

  const care = request.children.find(({ role }) => role === "care").id;
  await app.approve(hold.reviewId, { rules: [{ commitment: "call", rule: "assigned", to: care }] });
  const owed = {};
  const notes = (asks, name) => asks(async (agent) => (owed[name] = await owedBy(agent)));
  await app
    .start((asks) => builderOf(DIAMOND, { billing: notes(asks, "billing"), care: notes(asks, "care") }))
    .invoke(null, thread());
  expect(owed).toEqual({ billing: [], care: ["call"] });
});

test("a hold does not take the answer to the app's own interrupt", async () => {
  const app = await newApp();
  const build = (asks) => conflicting(asks, { reply: (state, config) => asks()(interrupt("Send it?"), config) });
  await app.start(build).invoke({}, thread());
  const { reviewId } = holdIn(await app.start(build).invoke(new Command({ resume: "yes" }), thread()));
  await keepTheRefund(app, reviewId);
  expect((await app.start(build).invoke(null, thread())).notes.at(-1)).toBe("reply as reply");
});

test("a rejected fork fails its step each time, and opens no second review", async () => {
  const app = await newApp();
  const { reviewId } = holdIn(await app.start(openPromise).invoke({}, thread()));
  await app.admin.decide(reviewId, { decision: "reject", reason: "One voice only." });
  for (const graph of [app.start(openPromise), app.start(openPromise)]) {
    const failure = await graph.invoke(null, thread()).catch((error) => error.errors?.[0] ?? error);
    expect(failure).toMatchObject({ code: "review-rejected", message: expect.stringContaining("One voice only.") });
  }
  expect(await app.reviews()).toHaveLength(1);
});

test("a new turn makes a waiting fork obsolete, though nothing in it asks", async () => {
  const app = await newApp();
  await app.start(openPromise).invoke({}, thread());
  await app.start(() => builderOf(DIAMOND)).invoke({}, thread());
  expect(await app.reviews()).toMatchObject([{ kind: "fork", status: "obsolete" }]);
});

test("a conflict at the end of a run opens its review, and holds the next turn", async () => {
  const app = await newApp();
  expect(holdIn(await app.start(conflicting).invoke({}, thread()))).toBeUndefined();
  const [{ id }] = await app.reviews();
  let owed;
  const nextTurn = (asks) => builderOf(DIAMOND, { intake: asks(async (agent) => (owed = await owedBy(agent))) });
  expect(holdIn(await app.start(nextTurn).invoke({}, thread()))).toMatchObject({ reviewId: id, kind: "merge" });
  await keepTheRefund(app, id);
  await app.start(nextTurn).invoke(null, thread());
  expect([owed, (await app.reviews()).length]).toEqual([["refund"], 1]);
});

test("a review inside a subgraph holds the whole thread", async () => {
  const app = await newApp();
  const build = (asks) =>
    builderOf("START>desk desk>after", { desk: conflicting(asks, { reply: asks() }).compile(), after: asks() });
  const { reviewId } = holdIn(await app.start(build).invoke({}, thread()));
  await keepTheRefund(app, reviewId);
  expect((await app.start(build).invoke(null, thread())).notes.slice(-2)).toEqual(["reply as reply", "after as reply"]);
});

test("a node that asks before it resumes its subgraph leaves that subgraph's branches apart", async () => {
  const app = await newApp();
  const build = (asks, stemma) => {
    const desk = openPromise(asks).compile();
    return builderOf("START>outer", {
      outer: async (_, config) => (await stemma.agent(config), desk.invoke({}, config)),
    });
  };
  const hold = holdIn(await app.start(build).invoke({}, thread()));
  expect(holdIn(await app.start(build).invoke(null, thread()))).toEqual(hold);
  await app.approve(hold.reviewId, { rules: [{ commitment: "call", rule: "shared" }] });
  const { notes } = await app.start(build).invoke(null, thread());
  expect(notes).toEqual(["intake as t", "billing as billing", "care as care"]);
});

test("two processes that go on at once record each operation once", async () => {
  const app = await newApp();
  const build = (asks) => builderOf(DIAMOND, { billing: asks(), care: asks() });
  await app.start(build).invoke({}, thread("t", { interruptBefore: ["billing"] }));
  const pause = thread("t", { interruptBefore: ["reply"] });
  await Promise.all([app.start(build).invoke(null, pause), app.start(build).invoke(null, pause)]);
  expect(await app.story()).toEqual(["fork billing < t", "fork care < t"]);
});

test("with Stemma down checkpoints are saved, and the lineage catches up afterwards", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const app = await newApp();
  const graph = app.start((asks) =>
    builderOf(DIAMOND, { billing: asks(), reply: () => void (app.network.down = true) }),
  );
  await graph.invoke({}, thread());
  await app.start(() => builderOf(DIAMOND)).invoke(null, await checkpointBefore(graph, "reply"));
  await app.start(() => builderOf(DIAMOND)).invoke({ notes: ["a later turn"] }, thread());
  expect(await graph.getState(thread())).toMatchObject({
    next: [],
    values: { notes: ["billing as billing", "a later turn"] },
  });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("Cannot reach Stemma"), "StemmaWarning");
  warn.mockRestore();

  app.network.down = false;
  await app.start((asks) => builderOf(DIAMOND, { intake: asks() })).invoke({}, thread());
  expect((await app.story()).slice(2)).toEqual(["merge t < billing, care", "reset t < t"]);
});

test('under durability "exit" a run is one branch, says so, and still records its replay', async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const app = await newApp();
  const graph = app.start((asks) => builderOf(DIAMOND, { billing: asks(), care: asks() }));
  const exit = { durability: "exit" };
  expect((await graph.invoke({}, thread("t", exit))).notes).toEqual(["billing as t", "care as t"]);
  const { config } = await graph.getState(thread());
  await graph.invoke({}, thread("t", exit));
  await graph.invoke({}, { ...config, ...exit });
  expect(await app.story()).toEqual(["reset t < t"]);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('durability: "exit"'), "StemmaWarning"]]);
  warn.mockRestore();
});
