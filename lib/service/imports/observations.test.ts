import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { checkoutStory, filesOf, newUuid, Script } from "@/lib/importers/claude-code/testing/script";
import { runImport } from "@/lib/importers/run-import";
import { importFiles, lineageIn, NOTHING, rows } from "@/lib/importers/testing/import";
import { fuzzing, mutationsOf } from "@/lib/importers/testing/mutations";
import { inputsOf, observe } from "@/lib/importers/testing/read";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

useScratchDatabase();
const api = apiClient();

const importing = (...scripts) => importFiles(api, filesOf(...scripts));
const send = (...observations) => api.post("/imports/observations", { observations });
const held = (id) => lineageIn(api, id);

/** What two tellings of the story must agree on, though their ids differ. */
function shapeOf({ incarnations, commitments, effects, reviews }) {
  const place = (id) => incarnations.findIndex((incarnation) => incarnation.id === id);
  return {
    incarnations: incarnations.map(({ name, operation, status, parents }) => [
      name,
      operation,
      status,
      parents.map(place),
    ]),
    commitments: rows(commitments, "terms", "status", "holding", "undecided"),
    effects: effects.map(({ target, status, incarnationId }) => [target, status, place(incarnationId)]).sort(),
    reviews: reviews.map(({ kind, status, alert }) => [kind, status, alert?.message]).sort(),
  };
}

async function shapeOfOneImport() {
  const { main, files } = checkoutStory();
  await importFiles(api, files);
  return shapeOf(await held(main.id));
}

describe("a transcript", () => {
  test("becomes an observed lineage, with its duties, effects and alerts", async () => {
    const { main, fork, files } = checkoutStory();
    const report = await importFiles(api, files);
    expect(report).toMatchObject({
      lineages: [main.id],
      added: { incarnations: 6, commitments: 3, effects: 6 },
      alerts: 3,
      inferred: 1,
      warnings: [],
    });

    const { lineage, incarnations, commitments, effects, reviews } = await held(main.id);
    expect(lineage).toMatchObject({
      name: "Fix the checkout",
      source: "claude-code",
      observed: true,
      labels: { cwd: "/srv/shop" },
    });
    expect(rows(incarnations, "operation", "name", "status", "transcriptId", "inferred")).toEqual([
      ["activate", "Fix the checkout", "superseded", main.id, false],
      ["delegate", "Trace the rounding", "retired", main.id, false],
      ["reset", "Fix the checkout", "superseded", main.id, false],
      ["handoff", "Fix the checkout", "superseded", main.id, false],
      ["fork", "Fix the checkout", "active", main.id, true],
      ["fork", "Try banker's rounding", "active", fork.id, true],
    ]);
    expect(incarnations[0].createdAt).toBe(main.records[1].timestamp);
    expect(rows(commitments, "terms", "creditor", "status", "undecided")).toEqual([
      ["Find the cause", "user", "discharged", false],
      ["Write a test", "user", "active", true],
      ["Tell support", "user", "released", false],
    ]);
    expect(effects.map(({ incarnationId }) => incarnations.findIndex(({ id }) => id === incarnationId))).toEqual([
      1, 0, 2, 2, 4, 5,
    ]);
    expect(reviews.map(({ kind, alert }) => alert?.code ?? kind).sort()).toEqual([
      "effect-repeated",
      "effect-survived-rewind",
      "fork",
      "todo-lost",
    ]);
    expect((await api.get(`/incarnations/${fork.id}`)).authority.status).toBe("none");
    expect((await api.get("/search?q=5eed1e5")).items).toContainEqual(
      expect.objectContaining({ incarnationId: incarnations[2].id }),
    );
  });

  test("without todos has its duties not recorded", async () => {
    const script = new Script().turn("Hello");
    await importing(script);
    expect((await held(script.id)).lineage.dutiesRecorded).toBe(false);
    await importing(script.todos());
    expect((await held(script.id)).lineage.dutiesRecorded).toBe(true);
  });

  test("takes another id if its own is taken", async () => {
    const script = new Script().turn("Hello");
    await api.post("/operations", {
      type: "activate",
      child: { id: script.id, name: "Connected" },
      sponsor: "desk",
      scopes: [],
    });
    const { lineages } = await importing(script);
    expect(await importing(script)).toMatchObject({ lineages, added: NOTHING });
    expect((await held(lineages[0])).lineage.name).toBe("Hello");
    expect((await held(script.id)).lineage.name).toBe("Connected");
  });

  test("leaves no secret in the log, whoever sends it", async () => {
    const secret = `ghp_${"Zq7".repeat(12)}`;
    const script = new Script(newUuid(), { cwd: `/srv/${secret}` })
      .prompt(`Use ${secret}`)
      .run(`login ${secret}`, secret)
      .todos(secret)
      .compact(secret);
    await importing(script);
    await send(
      { type: "session", session: script.id, source: "claude-code", labels: { note: secret } },
      {
        type: "effect",
        session: script.id,
        key: "k",
        action: "shell.run",
        target: secret,
        outcome: "failed",
        receipt: secret,
      },
    );
    const log = JSON.stringify(await api.get(`/lineages/${script.id}/events?limit=1000`));
    expect(log).toContain("login [masked]");
    expect(log).not.toContain("Zq7");
  });
});

describe("importing again", () => {
  test("adds no event, whether the files are read together or one by one", async () => {
    const { main, files } = checkoutStory();
    await importFiles(api, files);
    const { seq } = (await held(main.id)).lineage;
    expect(await importFiles(api, files)).toMatchObject({
      lineages: [main.id],
      added: NOTHING,
      alerts: 0,
      warnings: [],
    });
    expect((await held(main.id)).lineage.seq).toBe(seq);
    const before = shapeOf(await held(main.id));
    for (const file of Object.entries(files)) await importFiles(api, Object.fromEntries([file]));
    expect(shapeOf(await held(main.id))).toEqual(before);
  });

  test("passes over unchanged files, but still reports their lineages and warnings", async () => {
    const [quiet, busy] = [new Script().turn("Quiet"), new Script().turn("Busy")];
    const inputs = inputsOf({ ...filesOf(quiet, busy), "aside/notes.txt": "Notes" });
    const first = await runImport(inputs, api.transport);
    const again = await runImport(inputs.with(1, inputsOf(filesOf(busy.run("make")))[0]), api.transport);
    expect(again).toMatchObject({
      lineages: first.lineages,
      warnings: first.warnings,
      files: { read: 1, unchanged: 2, refused: 0 },
      added: { effects: 1 },
    });
    expect((await runImport(inputs, api.transport, { all: true })).files).toEqual({
      read: 3,
      unchanged: 0,
      refused: 0,
    });
  });

  test("as the files grow, record by record, ends as one import does", async () => {
    const { main, files } = checkoutStory();
    const times = Object.values(files).flatMap((records) => records.flatMap(({ timestamp }) => timestamp ?? []));
    const forkedAt = main.records.at(-4).timestamp;
    for (const now of [...new Set(times)].sort()) {
      const written = Object.entries(files).filter(([path]) => path.startsWith(main.id) || now >= forkedAt);
      await importFiles(
        api,
        Object.fromEntries(
          written.map(([path, records]) => [path, records.filter(({ timestamp = now }) => timestamp <= now)]),
        ),
      );
    }
    expect(shapeOf(await held(main.id))).toEqual(await shapeOfOneImport());
  });

  test("after being cut short anywhere, ends as one import does", async () => {
    const expected = await shapeOfOneImport();
    const { length } = (await observe(checkoutStory().files)).observations;
    for (let sent = 1; sent < length; sent += 2) {
      const { main, files } = checkoutStory();
      await send(...(await observe(files)).observations.slice(0, sent));
      await importFiles(api, files);
      expect(shapeOf(await held(main.id))).toEqual(expected);
    }
  });

  test("at the same time records everything once", async () => {
    const { main, files } = checkoutStory();
    await Promise.all([importFiles(api, files), importFiles(api, files), importFiles(api, files)]);
    expect(shapeOf(await held(main.id))).toEqual(await shapeOfOneImport());
  });

  test("follows a changed title, and otherwise keeps the name that a person gave", async () => {
    const script = new Script().turn("Hello").compact();
    await importing(script);
    await importing(script.note("ai-title", { aiTitle: "Greeting" }));
    const { lineage, incarnations } = await held(script.id);
    expect([lineage.name, ...incarnations.map(({ name }) => name)]).toEqual(["Greeting", "Greeting", "Greeting"]);
    await api.post(`/incarnations/${incarnations[1].id}/commands`, { type: "rename", name: "Mine" });
    await importing(script.reply());
    expect((await held(script.id)).incarnations[1].name).toBe("Mine");
  });

  test("does not bring back what was erased", async () => {
    const { main, files } = checkoutStory();
    await importFiles(api, files);
    await api.post(`/lineages/${main.id}/erasures`, { events: "all", reason: "The customer asked." });
    expect(await importFiles(api, files)).toMatchObject({ added: NOTHING, alerts: 0 });
    expect(JSON.stringify(await held(main.id))).not.toMatch(/checkout|srv|deploy|support/i);
  });

  test("settles a call whose result has come since", async () => {
    const script = new Script().prompt("Go").call("Bash", { command: "make a" });
    const first = script.callId;
    await importing(script.call("Bash", { command: "make b" }));
    expect(rows((await held(script.id)).effects, "status")).toEqual([["unconfirmed"], ["unconfirmed"]]);
    await importing(script.result("Boom", { id: first, error: true }).result("User rejected it", { error: true }));
    expect(rows((await held(script.id)).effects, "status", "receipt")).toEqual([
      ["confirmed", { error: "Boom" }],
      ["absent", null],
    ]);
  });
});

test("a step of a session that is not on record is a warning", async () => {
  expect(await send({ type: "compaction", session: "unheard-of", ordinal: 1 })).toMatchObject({
    sessions: [],
    warnings: [{ session: "unheard-of" }],
  });
});

test("a session that must be on record already takes its commits if it is, and starts no lineage", async () => {
  const script = new Script().turn("Add a cart");
  await importing(script);
  const mention = (session) => ({ type: "session", session, source: "git", provisional: true, onlyIfKnown: true });
  const commit = { type: "effect", key: "commit:1", action: "git.commit", target: "Add a cart", outcome: "succeeded" };
  const stranger = newUuid();
  expect(await send(mention(script.id), mention(stranger))).toMatchObject({ sessions: [{ session: script.id }] });
  expect(await send({ ...commit, session: script.id }, { ...commit, session: stranger })).toMatchObject({
    sessions: [{ session: script.id }],
    added: { incarnations: 0, effects: 1 },
    warnings: [],
  });
});

test("damaged transcripts are recorded without a fault, and only once", async () => {
  const { files } = checkoutStory();
  let run = 0;
  const property = fc.asyncProperty(mutationsOf(files), async (damaged) => {
    // Each run gets ids of its own, so that it starts from nothing.
    const prefix = String(++run).padStart(8, "f");
    const fresh = Object.fromEntries(
      Object.entries(damaged).map(([path, bytes]) => [path, String(bytes).replaceAll("00000000-", `${prefix}-`)]),
    );
    await importFiles(api, fresh);
    expect(await importFiles(api, fresh)).toMatchObject({ added: NOTHING, alerts: 0 });
  });
  await fc.assert(property, fuzzing(30));
});
