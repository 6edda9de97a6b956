import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Script } from "@/lib/importers/claude-code/testing/script";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { IDENTITY, hooksOf } from "../agents/testing/hooks";
import { claudeCodeProgram, CONTEXT_LIMIT, IDENTITY_LIMIT } from "./program";

useScratchDatabase();
const hooks = hooksOf(claudeCodeProgram);
const { api, save, held, importAll } = hooks;

const fire = (script, fields, options) => hooks.fire(script, "SessionStart", fields, options);
const stop = (script) => hooks.fire(script, "Stop");

/** Fires twice at once, and then again. Each must give the same preamble. */
async function start(script, fields, options) {
  const once = () => fire(script, fields, options);
  const answers = [...(await Promise.all([once(), once()])), await once()];
  const [{ context }] = answers;
  expect(answers).toEqual(answers.map(() => ({ context })));
  expect(context.split("\n")[0]).toContain(`transcript id is ${script.id}`);
  expect(context).toContain(IDENTITY);
  return context;
}

test("records each operation of a session once, and a later import duplicates nothing", async () => {
  const main = new Script();
  await start(main, { source: "startup" });
  save(main.prompt("Fix the till").todos("Tell support").run("./deploy.sh").reply());
  expect(await fire(main, { source: "resume" })).toEqual({});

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
  expect(await start(fork, { source: "fork" })).toContain(`incarnation id is ${fork.id},`);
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

  writeFileSync(hooks.identityFile, `${IDENTITY}Be brief.`);
  expect((await fire(main, { source: "resume" })).context).toContain("Be brief.");
  expect((await api.get(`/lineages/${main.id}/identity`)).items.slice(2)).toMatchObject([{ version: 3, constraints }]);
});

test("an operator's token can start with an identity, and is told that it cannot revise one", async () => {
  hooks.token = (await api.post("/tokens", { name: "hooks", role: "operator" })).token;
  const main = new Script();
  await start(main, { source: "startup" });
  writeFileSync(hooks.identityFile, "Changed");
  expect(await fire(main, { source: "compact" })).toEqual({
    context: expect.stringContaining(IDENTITY),
    warning: expect.stringContaining("did not take up the identity file"),
  });
});

test("lists are cut to fit the hook's limit, and the identity never is", async () => {
  const main = new Script()
    .prompt("Plan")
    .todos(...Array.from({ length: 40 }, (_, n) => `Step ${n} ${"of many ".repeat(20)}`));
  save(main.run("./deploy.sh"));
  writeFileSync(hooks.identityFile, IDENTITY.padEnd(IDENTITY_LIMIT, "x"));
  const { context } = await fire(main, { source: "resume" });
  expect(context).toContain(readFileSync(hooks.identityFile, "utf8"));
  expect(context.length).toBeLessThanOrEqual(CONTEXT_LIMIT);
});

test("an identity that cannot fit is handed over whole in a file, and does not count as delivered", async () => {
  const main = new Script();
  const long = IDENTITY.repeat(400);
  writeFileSync(hooks.identityFile, long);
  const { context, warning } = await fire(main, { source: "startup" });
  expect(context.split("\n")[0]).toContain(main.id);
  const [, file] = /Read all of (.+) before/.exec(context);
  expect(readFileSync(file, "utf8")).toContain(long);
  // Claude Code lets the agent read here without asking.
  expect(file).toContain(join(hooks.folder, "history", main.id, "tool-results"));
  expect(warning).toContain("Shorten the identity");
  expect((await api.get(`/incarnations/${main.id}`)).preamble).toBeNull();
});

test("with Stemma down, the session still gets its id and its identity, and is recorded later", async () => {
  const main = new Script();
  const envFile = join(hooks.folder, "env");
  hooks.serverIs("down");
  expect(await fire(main, { source: "startup" }, { envFile })).toEqual({
    context: `Your transcript id is ${main.id}.\n\n# Identity\n\n${IDENTITY}\n`,
    warning: expect.stringContaining("Cannot reach Stemma"),
  });
  expect(readFileSync(envFile, "utf8")).toBe(`export STEMMA_CLAUDE_SESSION_ID=${main.id}\n`);

  hooks.serverIs("up");
  save(main.prompt("Fix the till").run("./deploy.sh"));
  await stop(main);
  expect((await held(main)).effects).toHaveLength(1);
});

test("a missing identity file gives a warning, and the version on record", async () => {
  const main = new Script();
  await start(main, { source: "startup" });
  rmSync(hooks.identityFile);
  expect(await fire(main, { source: "compact" })).toEqual({
    context: expect.stringContaining(IDENTITY),
    warning: expect.stringContaining("agent.md does not exist"),
  });
});

const BACKGROUND = { background: true };

test("a resumed session hears only of the promises that others have put on it", async () => {
  const main = new Script();
  await start(main, { source: "startup" });
  save(main.prompt("Fix the till").todos("Tell support").reply());
  await stop(main);
  await api.post(`/incarnations/${main.id}/commands`, {
    type: "commitment.create",
    id: "call-back",
    creditor: "Desk",
    terms: "Call back",
  });
  const { context } = await fire(main, { source: "resume" }, BACKGROUND);
  expect(context).toContain("Call back");
  expect(context).not.toMatch(/Tell support|Shop agent|incarnation id/);
});

test("a handoff waits for the import that began before the compaction, and lists who is still at work", async () => {
  const main = new Script();
  await start(main, { source: "startup" });
  await fire(main, { hook_event_name: "SubagentStart", agent_id: "a1", agent_type: "Explore" });
  main.prompt("Fix the till").todos("Tell support").call("Agent", { description: "Trace it", prompt: "Trace" });
  main.result("Async agent launched", { details: { status: "async_launched", agentId: "a1" } });
  save(main.reply(), main.subagent("a1").prompt("Trace").call("Bash", { command: "ls" }));
  await hooks.fire(main, "PreCompact", {}, BACKGROUND);
  const context = await start(main, { source: "compact" }, BACKGROUND);
  expect(context).toContain("Tell support");
  expect(context).toMatch(/still running: do not start them again\n\n> - \[\S+@a1\] Trace it/);
  save(main.compact().reply());
  expect((await importAll()).added.incarnations).toBe(0);
});

test("a fork after a compaction comes from the handoff, and a review asks who takes its duty", async () => {
  const main = new Script();
  await start(main, { source: "startup" });
  save(main.turn("Fix the till"));
  await api.post(`/incarnations/${main.id}/commands`, {
    type: "commitment.create",
    id: "call-back",
    creditor: "Desk",
    terms: "Call back",
  });
  await stop(main);
  // The boundary is dated before the hook that reports it, and written after.
  const { length } = main.records;
  const before = Object.assign(new Script(main.id), { records: [...main.records] });
  save(main.compact());
  save(before);
  const handoff = /incarnation id is (\S+),/.exec(await start(main, { source: "compact" }, BACKGROUND))[1];
  save(main);

  const fork = main.copy({}, length);
  await start(fork, { source: "fork" });
  save(fork.turn("Try another way"));
  await stop(fork);
  const { incarnations, reviews } = await held(main);
  expect(incarnations.find(({ id }) => id === fork.id).parents).toEqual([handoff]);
  expect(reviews).toMatchObject([{ kind: "fork", status: "open" }]);

  const { context } = await fire(main, { source: "resume" });
  const original = incarnations.findLast(({ transcriptId }) => transcriptId === main.id);
  expect(context).toBe(
    `This conversation has been forked. Your Stemma incarnation id is ${original.id} from now on.\n`,
  );
  expect(await fire(main, { source: "resume" })).toEqual({});
});

test("calls to Stemma's own MCP server are no effects", async () => {
  const main = new Script().prompt("Promise it");
  for (const server of ["stemma", "plugin_stemma_stemma", "desk"])
    main.call(`mcp__${server}__make_promise`, {}).result();
  save(main);
  await stop(main);
  expect((await held(main)).effects).toMatchObject([{ action: "mcp.desk.make_promise" }]);
});

test("a compaction that was missed while Stemma was down does not double the next", async () => {
  const main = new Script();
  await start(main, { source: "startup" });
  save(main.turn("Fix the till").compact());
  save(main.reply());
  await start(main, { source: "compact" }, BACKGROUND);
  save(main.compact().reply());
  await stop(main);
  expect((await held(main)).operations).toEqual({ activate: 1, handoff: 2 });
});
