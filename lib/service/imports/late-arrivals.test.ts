import { describe, expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { checkoutStory, filesOf, newUuid, Script, STORY } from "@/lib/importers/claude-code/testing/script";
import { importFiles, lineageIn, NOTHING, rows } from "@/lib/importers/testing/import";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

useScratchDatabase();
const api = apiClient();

const importing = (...scripts) => importFiles(api, filesOf(...scripts));
const send = (...observations) => api.post("/imports/observations", { observations });
const held = (id) => lineageIn(api, id);

describe("files imported one at a time", () => {
  test.each([[[0, 1, 2]], [[0, 2, 1]], [[1, 0, 2]], [[2, 0, 1]]])("in the order %j make one lineage", async (order) => {
    const { main, helper, fork } = checkoutStory();
    const lineages = new Set();
    for (const index of order)
      for (const id of (await importing([main, helper, fork][index])).lineages) lineages.add(id);
    expect(lineages.size).toBe(1);
    const { operations, commitments, effects } = await held([...lineages][0]);
    expect([operations, commitments.length, effects.length]).toEqual([STORY, 3, 6]);
  });

  test("link a fork and its original that already have a log each", async () => {
    const { main, helper, fork } = checkoutStory();
    for (const script of [helper, fork]) await importing(script);
    expect((await importing(main)).warnings).toEqual([]);
    expect((await held(main.id)).lineage.links).toMatchObject([
      { type: "fork", otherLineageId: fork.id, inferred: true },
    ]);
    await importing(main, helper, fork);
    expect((await held(fork.id)).lineage.links).toMatchObject([{ otherLineageId: main.id }]);
  });

  test("link a parent that comes after the child that names it", async () => {
    const planner = new Script().prompt("Plan it").todos("Build it").run("touch plan.md");
    const builder = new Script().prompt(`Read /p/${planner.id}.jsonl`, { planContent: "# Build" }).reply();
    await importing(builder);
    await importing(planner);
    const { incarnations, effects } = await held(planner.id);
    expect(rows(incarnations, "id", "name", "operation")).toEqual([
      [planner.id, "Plan it", "activate"],
      [builder.id, "Build", "handoff"],
    ]);
    expect(effects[0].incarnationId).toBe(planner.id);
    await importing(builder.todos("Build it"));
    expect(rows((await api.get(`/incarnations/${builder.id}`)).commitments, "terms")).toEqual([["Build it"]]);
  });

  test("link a plan by its slug alone", async () => {
    const planner = new Script(newUuid(), { slug: "calm-owl" }).turn("Plan it");
    await importing(planner);
    const report = await importing(
      new Script(newUuid(), { slug: "calm-owl" }).prompt("Go", { planContent: "# Build" }).reply(),
    );
    expect(report).toMatchObject({ lineages: [planner.id], inferred: 1 });
  });

  test("hang a late copy from the incarnation that it was made of", async () => {
    const original = new Script().turn("Go");
    const copy = original.copy().turn("Off");
    await importing(original.compact().reply());
    await importing(copy);
    expect(await api.get(`/incarnations/${copy.id}`)).toMatchObject({
      operation: "fork",
      parents: [original.id],
      inferred: true,
    });
  });
});

describe("a session that is on record before its transcript", () => {
  const announce = (script, more) => ({
    type: "session",
    session: script.id,
    transcriptId: script.id,
    source: "claude-code",
    provisional: true,
    ...more,
  });
  const trailer = (session, at) => [
    { type: "session", session, transcriptId: session, source: "git", provisional: true, at },
    {
      type: "effect",
      session,
      at,
      key: "commit",
      action: "git.commit",
      target: "Round",
      outcome: "succeeded",
      refs: ["abc1234"],
    },
  ];

  test("through a hook is added to, and keeps its identity", async () => {
    const { main, helper, files } = checkoutStory();
    const agentId = helper.common.agentId;
    const live = [
      announce(main, { identity: { text: "Be exact.", author: "desk" } }),
      announce(main, {
        session: `${main.id}@${agentId}`,
        key: agentId,
        origin: { type: "delegate", session: main.id },
      }),
      { type: "compaction", session: main.id, ordinal: 1 },
    ];
    await send(...live, ...live);
    await importFiles(api, files);
    const { lineage, operations, incarnations } = await held(main.id);
    expect([lineage.name, lineage.identityVersion, operations]).toEqual(["Fix the checkout", 1, STORY]);
    expect(incarnations[1]).toMatchObject({ name: "Trace the rounding", status: "retired" });
  });

  test("through a commit is filled in, even if it turns out to be a fork", async () => {
    const { main, fork, files } = checkoutStory();
    await send(...trailer(fork.id));
    expect(await importFiles(api, files)).toMatchObject({ lineages: [fork.id], warnings: [] });
    const { lineage, operations, incarnations } = await held(fork.id);
    expect([lineage.source, lineage.labels, operations]).toEqual(["claude-code", { cwd: "/srv/shop" }, STORY]);
    expect(rows(incarnations.slice(-2), "transcriptId")).toEqual([[main.id], [fork.id]]);
    expect((await importFiles(api, files)).added).toEqual(NOTHING);
  });

  test("stays a lineage of its own, with a link, if its parent is one too", async () => {
    const original = new Script().turn("Go");
    const copy = original.branch().turn("Off");
    await send(announce(original), announce(copy));
    expect((await importing(original, copy)).warnings).toEqual([]);
    expect((await held(copy.id)).lineage.links).toMatchObject([{ side: "child", otherLineageId: original.id }]);
    expect((await held(copy.id)).lineage.labels["parent-session"]).toBe(original.id);
  });

  test("as a connected agent gets its commits, and no second lineage", async () => {
    const [id, transcriptId] = [newUuid(), newUuid()];
    await api.post("/operations", {
      type: "activate",
      child: { id, name: "Connected", transcriptId },
      sponsor: "desk",
      scopes: [],
    });
    expect(await send(...trailer(transcriptId))).toMatchObject({
      sessions: [{ lineageId: id }],
      added: { incarnations: 0, effects: 1 },
    });
  });
});

describe("people and the source", () => {
  test("a source that goes on from an incarnation ended here is recorded, with one alert", async () => {
    const script = new Script().prompt("Go").todos("Ship it");
    await importing(script);
    await api.post("/operations", {
      type: "handoff",
      parent: script.id,
      child: { name: "Next" },
      document: { scope_state: "" },
    });
    expect((await importing(script)).alerts).toBe(0);
    await importing(script.run("make").todos("+Ship it").compact());
    const { operations, commitments, reviews } = await held(script.id);
    expect([operations, commitments[0].status]).toEqual([{ activate: 1, handoff: 2, fork: 1 }, "discharged"]);
    expect(reviews).toMatchObject([{ alert: { code: "went-on-after-its-end", refs: [script.id] } }]);
  });

  test("one side of a fork cannot drop a todo for the other", async () => {
    const original = new Script().prompt("Go").todos("Ship it");
    const copy = original.copy({ sessionKind: "bg" }).todos();
    await importing(original, copy);
    const { incarnations, commitments, reviews } = await held(original.id);
    expect(commitments).toMatchObject([{ status: "active", debtors: [incarnations[1].id], undecided: false }]);
    expect(reviews).toMatchObject([{ kind: "fork", status: "obsolete" }]);
  });

  test("many rewinds fill one alert, and what was acknowledged is not raised again", async () => {
    const script = new Script().turn("Go");
    const point = script.tip;
    const attempt = (n) => Object.assign(script, { tip: point }).prompt(`Try ${n}`).run(`make ${n}`);
    for (const n of [1, 2, 3, 4]) await importing(attempt(n));
    const [alert, ...others] = (await held(script.id)).reviews;
    expect([alert.alert.message, others]).toEqual([
      expect.stringContaining("shell.run 'make 1', shell.run 'make 2' and shell.run 'make 3'"),
      [],
    ]);
    await api.post(`/reviews/${alert.id}/decision`, { decision: "acknowledge", reason: "Seen." });
    expect((await importing(script)).alerts).toBe(0);
    await importing(attempt(5));
    expect((await held(script.id)).reviews.map((review) => review.alert.refs.length).sort()).toEqual([1, 3]);
  });
});
