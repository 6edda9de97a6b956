import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { apiClient, TEST_ORIGIN } from "@/lib/api/testing/api-client";
import { ensureAdminToken } from "@/lib/auth/admin-token";
import { serverTransport } from "@/lib/cli/server-transport";
import { Script } from "@/lib/importers/claude-code/testing/script";
import { importPaths } from "@/lib/importers/node/import-paths";
import { lineageIn } from "@/lib/importers/testing/import";
import { jsonl } from "@/lib/importers/testing/read";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { hookInputSchema, runHook } from "./hook";
import { CONTEXT_LIMIT, IDENTITY_LIMIT } from "./preamble";

useScratchDatabase();
const api = apiClient();
const IDENTITY = "# Shop agent\r\n\r\n  Never refund twice. \t€ 🧾\n\n";

let folder;
let identityFile;
let token;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "stemma-hook-"));
  identityFile = join(folder, "agent.md");
  writeFileSync(identityFile, IDENTITY);
  token = ensureAdminToken();
  vi.stubGlobal("fetch", api.fetch);
});
afterEach(() => {
  vi.unstubAllGlobals();
  rmSync(folder, { recursive: true });
});

const connect = () => serverTransport({ address: { url: TEST_ORIGIN, token } });
const pathOf = (script) => join(folder, "project", script.path);

/** A record is stamped when it is first saved, as it is in a live session. */
const stamped = new Set();
function save(...scripts) {
  for (const script of scripts) {
    for (const record of script.records.filter(({ uuid }) => stamped.size < stamped.add(uuid).size))
      record.timestamp = new Date().toISOString();
    mkdirSync(dirname(pathOf(script)), { recursive: true });
    writeFileSync(pathOf(script), jsonl(script.records));
  }
}

async function fire(script, fields, options = {}) {
  const common = { hook_event_name: "SessionStart", session_id: script.id, transcript_path: pathOf(script) };
  const input = hookInputSchema.parse({ ...common, cwd: "/srv/shop", ...fields });
  const { hookSpecificOutput, systemMessage } = await runHook(input, { connect, identityFile, ...options });
  return { context: hookSpecificOutput?.additionalContext, warning: systemMessage };
}

/** Fires twice at once, and then again. Each must give the same preamble. */
async function start(script, fields) {
  const answers = [...(await Promise.all([fire(script, fields), fire(script, fields)])), await fire(script, fields)];
  const [{ context }] = answers;
  expect(answers).toEqual(answers.map(() => ({ context, warning: undefined })));
  expect(context.split("\n")[0]).toContain(`transcript id is ${script.id}`);
  expect(context).toContain(IDENTITY);
  return context;
}

const stop = (script) => fire(script, { hook_event_name: "Stop" });
const importAll = () => importPaths([join(folder, "project")], connect(), { all: true });
const held = async (script) => lineageIn(api, (await api.get(`/incarnations/${script.id}`)).lineageId);

test("records each operation of a session once, and a later import duplicates nothing", async () => {
  const main = new Script();
  await start(main, { source: "startup" });
  save(main.prompt("Fix the till").todos("Tell support").run("./deploy.sh").reply());
  expect(await start(main, { source: "resume" })).toContain("Tell support");

  await start(main, { hook_event_name: "SubagentStart", agent_id: "a1", agent_type: "Explore" });
  main.call("Agent", { description: "Trace it", prompt: "Trace" }).result("Found", { details: { agentId: "a1" } });
  save(main.reply(), main.subagent("a1").prompt("Trace").run("touch trace.log").reply());

  const compacted = await start(main, { source: "compact" });
  expect(compacted).toContain("Tell support");
  save(main.compact());
  expect((await start(main, { source: "compact" })).split("\n")[0]).toBe(compacted.split("\n")[0]);
  save(main.reply());
  await start(main, { source: "compact" });
  save(main.compact().reply().run("npm run format"));

  const fork = main.copy();
  save(fork);
  await start(fork, { source: "fork" });
  save(fork.prompt("Try another way").run("touch other"), main.turn("Go on"));

  expect((await importAll()).added).toEqual({ incarnations: 0, commitments: 0, effects: 1 });
  const { operations, incarnations, effects, commitments, lineage } = await held(main);
  expect(operations).toEqual({ activate: 1, delegate: 1, handoff: 2, fork: 2 });
  expect([effects.length, commitments.length, lineage.identityVersion]).toEqual([4, 1, 1]);
  expect(incarnations.find(({ operation }) => operation === "delegate").name).toBe("Trace it");
  expect(incarnations.find(({ id }) => id === fork.id).preamble).toMatchObject({ identityVersion: 1 });
});

test.each([
  ["the same session", (planner) => planner],
  ["a new session", () => new Script()],
])("a compaction after a plan that %s carries on in the file is recorded once", async (_, builderAfter) => {
  const planner = new Script().turn("Plan it").compact().reply();
  const builder = builderAfter(planner).prompt("Implement", { planContent: "# Round once" }).run("make round");
  if (builder !== planner) builder.records.unshift(...planner.records);
  save(builder);
  await importAll();
  await start(builder, { source: "compact" });
  expect((await held(planner)).operations).toEqual({ activate: 1, handoff: 3 });
  save(builder.compact().reply());
  expect((await importAll()).added.incarnations).toBe(0);
});

test("a cleared session starts a lineage with the same identity", async () => {
  const cleared = new Script();
  await start(cleared, { source: "clear" });
  expect((await held(cleared)).operations).toEqual({ activate: 1 });
});

test("a fork of a session that Stemma has never seen brings its original", async () => {
  const main = new Script().turn("Fix the till");
  const fork = main.copy();
  save(main.turn("Go on"), fork, new Script().turn("Unrelated"));
  await start(fork, { source: "fork" });
  const { lineage, operations } = await held(fork);
  expect([lineage.id, operations]).toEqual([main.id, { activate: 1, fork: 2 }]);
  expect((await importAll()).added.incarnations).toBe(1);
});

test("a fork whose transcript is not written yet is linked at the end of its first turn", async () => {
  const main = new Script();
  await start(main, { source: "startup" });
  save(main.turn("Fix the till"));
  const fork = main.copy();
  await start(fork, { source: "fork" });
  save(fork.turn("Try another way"));
  expect(await stop(fork)).toEqual({});
  expect(await api.get(`/incarnations/${fork.id}`)).toMatchObject({
    lineageId: main.id,
    operation: "fork",
    preamble: { identityVersion: 1 },
  });
});

test("an edit of the file is a new version, and an edit in Stemma stands until then", async () => {
  const main = new Script();
  await start(main, { source: "startup" });
  const constraints = [{ id: "once", text: "Refund once" }];
  await api.post(`/lineages/${main.id}/identity`, { text: "Edited in Stemma", author: "Shop desk", constraints });
  expect((await fire(main, { source: "resume" })).context).toContain("Edited in Stemma");

  writeFileSync(identityFile, `${IDENTITY}Be brief.`);
  expect(await start(main, { source: "resume" })).toContain("Be brief.");
  expect((await api.get(`/lineages/${main.id}/identity`)).items.slice(2)).toMatchObject([{ version: 3, constraints }]);
});

test("an operator's token can start with an identity, and is told that it cannot revise one", async () => {
  ({ token } = await api.post("/tokens", { name: "hooks", role: "operator" }));
  const main = new Script();
  await start(main, { source: "startup" });
  writeFileSync(identityFile, "Changed");
  expect(await fire(main, { source: "resume" })).toEqual({
    context: expect.stringContaining(IDENTITY),
    warning: expect.stringContaining("did not take up the identity file"),
  });
});

test("lists are cut to fit the hook's limit, and the identity never is", async () => {
  const main = new Script()
    .prompt("Plan")
    .todos(...Array.from({ length: 40 }, (_, n) => `Step ${n} ${"of many ".repeat(20)}`));
  save(main.run("./deploy.sh"));
  writeFileSync(identityFile, IDENTITY.padEnd(IDENTITY_LIMIT, "x"));
  const context = await start(main, { source: "resume" });
  expect(context).toContain(readFileSync(identityFile, "utf8"));
  expect(context.length).toBeLessThanOrEqual(CONTEXT_LIMIT);
});

test("an identity that cannot fit is handed over whole in a file, and does not count as delivered", async () => {
  const main = new Script();
  const long = IDENTITY.repeat(400);
  writeFileSync(identityFile, long);
  const { context, warning } = await fire(main, { source: "startup" });
  expect(context.split("\n")[0]).toContain(main.id);
  expect(readFileSync(/Read all of (.+) before/.exec(context)[1], "utf8")).toContain(long);
  expect(warning).toContain("Shorten the identity");
  expect((await api.get(`/incarnations/${main.id}`)).preamble).toBeNull();
});

test("with Stemma down, the session still gets its id and its identity, and is recorded later", async () => {
  const main = new Script();
  const envFile = join(folder, "env");
  vi.stubGlobal("fetch", () => Promise.reject(new Error("refused")));
  expect(await fire(main, { source: "startup" }, { envFile })).toEqual({
    context: `Your transcript id is ${main.id}.\n\n# Identity\n\n${IDENTITY}\n`,
    warning: expect.stringContaining("Cannot reach Stemma"),
  });
  expect(readFileSync(envFile, "utf8")).toBe(`export STEMMA_CLAUDE_SESSION_ID=${main.id}\n`);

  vi.stubGlobal("fetch", api.fetch);
  save(main.prompt("Fix the till").run("./deploy.sh"));
  await stop(main);
  expect((await held(main)).effects).toHaveLength(1);
});

test("a missing identity file gives a warning, and the version on record", async () => {
  const main = new Script();
  await start(main, { source: "startup" });
  rmSync(identityFile);
  expect(await fire(main, { source: "resume" })).toEqual({
    context: expect.stringContaining(IDENTITY),
    warning: expect.stringContaining("agent.md does not exist"),
  });
});
