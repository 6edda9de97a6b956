import { beforeEach, expect, test } from "vitest";
import { TEST_ORIGIN } from "@/lib/api/testing/api-client";
import { serverTransport } from "@/lib/cli/server-transport";
import { Script } from "@/lib/importers/claude-code/testing/script";
import { Repository } from "@/lib/importers/git/testing/repository";
import { rows } from "@/lib/importers/testing/import";
import { rebuildStore } from "@/lib/service/audit/maintenance";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { claudeCodeProgram } from "../claude-code/program";
import { importSession } from "./catch-up";
import { hooksOf } from "./testing/hooks";

useScratchDatabase();
const hooks = hooksOf(claudeCodeProgram, { background: true, enforce: true });
const { api, fire, save, held } = hooks;
const ADDRESS = "https://github.com/acme/shop/pull/7";
const OPEN = "gh pr create --title 'Round totals' --body 'Half to even'";

let repository;
let main;
let project;
beforeEach(async () => {
  repository = new Repository(hooks.folder);
  repository.git("remote", "add", "origin", "https://github.com/acme/shop");
  hooks.token = (await api.post("/tokens", { name: "hooks", role: "operator" })).token;
  main = await started();
  project = (await held(main)).lineage.fleetId;
});

async function started(options) {
  const script = new Script(undefined, { cwd: hooks.cwd });
  await fire(script, "SessionStart", { source: "startup" }, options);
  save(script.turn("Ship it"));
  return script;
}

/** Makes a call as Claude Code does, and gives the denial if there is one. `refused` is by the user, after the hook. */
async function call(script, name, input, { output = "", fails, refused, response, written, session = script } = {}) {
  const { agentId: agent_id } = script.common;
  const fields = { tool_name: name, tool_input: input, tool_use_id: script.call(name, input).callId, agent_id };
  if (written) save(script);
  const { denial } = await fire(session, "PreToolUse", fields);
  if (denial) script.result(`PreToolUse:${name} hook error: ${denial}`, { error: true });
  else if (refused) script.result("The user doesn't want to proceed with this tool use.", { error: true });
  else {
    const ending = fails ? { error: output } : { tool_response: response ?? { stdout: output } };
    await fire(session, fails ? "PostToolUseFailure" : "PostToolUse", { ...fields, ...ending });
    script.result(output, { error: fails });
  }
  save(script);
  return denial;
}

const run = (script, command, how) => call(script, "Bash", { command }, how);
const edit = (script, how) => call(script, "Edit", { file_path: `${hooks.cwd}/cart.ts` }, how);
const tell = (id, type, fields) => api.post(`/incarnations/${id}/commands`, { type, reason: "A test", ...fields });

async function acts(script = main) {
  await fire(script, "Stop");
  await hooks.settled();
  return rows((await held(script)).effects, "action", "status").map((row) => row.join(" "));
}

test("a session that was compacted, and its fork, are told of the pull request instead of opening another", async () => {
  expect(await run(main, OPEN, { output: `${"Warning: uncommitted change\n".repeat(40)}${ADDRESS}` })).toBeUndefined();
  await fire(main, "PreCompact");
  await fire(main, "SessionStart", { source: "compact" });
  save(main.compact().reply());
  const fork = main.copy();
  await fire(fork, "SessionStart", { source: "fork" });
  save(fork.turn("Go on"));
  for (const script of [main, fork])
    expect(await run(script, "gh pr create --fill")).toMatch(new RegExp(`already happened at .*${ADDRESS}$`));

  repository.git("switch", "--create", "tax");
  expect(await run(main, OPEN, { output: "https://github.com/acme/shop/pull/8" })).toBeUndefined();
  expect(await acts()).toEqual(["github.pr.create confirmed", "shell.run absent", "github.pr.create confirmed"]);
  expect((await api.get(`/refusals?fleet=${project}`)).items).toMatchObject([{ code: "possible-repeat" }, {}]);
});

test("another session of the project is refused too, and learns no more than that", async () => {
  await run(main, OPEN, { output: ADDRESS });
  const denial = await run(await started(), OPEN);
  expect(denial).toContain("in another conversation");
  expect(denial).not.toContain(ADDRESS);
  expect((await api.get(`/fleets/${project}`)).counts.conversations).toBe(2);
});

test("the user is given the first pull request's address, whichever session opened it", async () => {
  await run(main, OPEN, { output: ADDRESS });
  const fields = { tool_name: "Bash", tool_input: { command: OPEN }, tool_use_id: "again" };
  for (const script of [main, await started()])
    expect((await fire(script, "PreToolUse", fields)).warning).toContain(`The first: ${ADDRESS}\n`);
});

test("of sessions that ask at once, one may open it", async () => {
  const sessions = await Promise.all(Array.from({ length: 6 }, () => started()));
  const denials = await Promise.all(sessions.map((script) => run(script, `git push && ${OPEN}`, { output: ADDRESS })));
  expect(denials.filter((denial) => !denial)).toHaveLength(1);
});

test("a push may be repeated, and each is recorded once; local work is left to the transcript", async () => {
  for (const command of ["git push", "git push", "git status"]) expect(await run(main, command)).toBeUndefined();
  await run(main, "git commit -am Round && git push", { output: "[main 5eed1e5] Round" });
  await edit(main);
  expect(await acts()).toEqual([...Array(3).fill("git.push confirmed"), "shell.run confirmed", "file.edit confirmed"]);
});

test("a call's acts begin together or not at all", async () => {
  await run(main, OPEN, { output: ADDRESS });
  expect(await run(main, `git push && ${OPEN}`)).toContain("Nothing in this call was run");
  expect(await acts()).toEqual(["github.pr.create confirmed", "shell.run absent"]);
});

test.each([
  ["the user refused", OPEN, { refused: true }],
  ["failed by itself", `npm test && ${OPEN}`, { fails: true, output: "Exit code 1\nNo commits between them" }],
  ["failed behind a pipe", `${OPEN} 2>&1 | tail -3`, { output: "aborted: you must first push the current branch" }],
])("a call that %s may be made again", async (_, command, how) => {
  await run(main, command, how);
  expect(await run(main, OPEN, { output: ADDRESS })).toBeUndefined();
  expect((await held(main)).effects.filter(({ action }) => action !== "shell.run")).toMatchObject([
    { status: "confirmed", attempt: 2, receipt: ADDRESS },
  ]);
});

test("a call that makes the hook read the transcript, which has it already, is one act and no stop", async () => {
  await run(main, OPEN, { refused: true });
  await run(main, OPEN, { output: ADDRESS, written: true });
  const fork = main.copy();
  await fire(fork, "SessionStart", { source: "fork" });
  await run(fork.turn("Go on"), "git push", { written: true });
  await fire(main, "Stop");
  expect(await acts(fork)).toEqual(["github.pr.create confirmed", "git.push confirmed"]);
  expect((await api.get(`/refusals?fleet=${project}`)).items).toEqual([]);
});

test("an earlier turn's slow import neither doubles a call that is yet to be asked about, nor loses one", async () => {
  const transcript = { program: "claude-code", id: main.id, path: hooks.pathOf(main) } as const;
  const askedUntil = new Date().toISOString();
  const server = serverTransport({ address: { url: TEST_ORIGIN, token: hooks.token } });
  const slowImport = () => importSession({ ...transcript, askedUntil }, server);

  const tool_input = { command: "git push" };
  const fields = { tool_name: "Bash", tool_input, tool_use_id: main.call("Bash", tool_input).callId };
  save(main);
  await slowImport();
  await fire(main, "PreToolUse", fields);
  await fire(main, "PostToolUse", { ...fields, tool_response: { stdout: "" } });
  main.result("").call("Bash", { command: "make" });
  save(main);
  await slowImport();
  expect(await acts()).toEqual(["git.push confirmed", "shell.run unconfirmed"]);
});

test("the policy's preview does not say that a second push would be held", async () => {
  await run(main, `git push && ${OPEN}`, { output: ADDRESS });
  const { scenarios } = await api.post(`/fleets/${project}/policy/preview`, {});
  expect(scenarios.find(({ kind }) => kind === "repeat").questions).toMatchObject([{ about: "github.pr.create" }]);
});

test.each([
  ["lost its answer", { fails: true, output: "Exit code 1\nHTTP 502: Bad Gateway" }],
  ["went on in the background", { response: { stdout: "", backgroundTaskId: "b1" } }],
])("a call that %s is in doubt until a person says", async (_, how) => {
  await run(main, OPEN, how);
  expect(await run(main, OPEN)).toContain(`/lineages/${main.id}?tab=effects`);
  expect((await api.get(`/refusals?fleet=${project}`)).items).toMatchObject([{ code: "effect-unconfirmed", count: 1 }]);
  const [{ key, status, doubt }] = (await held(main)).effects;
  expect(doubt).toBe(how.output?.replace("\n", " "));
  expect(status).toBe("unconfirmed");
  await api.post(`/incarnations/${main.id}/commands`, {
    type: "effect.readback",
    key,
    outcome: "absent",
    attempt: 1,
    evidence: "None is open",
  });
  expect(await run(main, OPEN, { output: ADDRESS })).toBeUndefined();
});

test("an MCP tool goes through the whole gate, unless it reads, is Stemma's or drives a browser", async () => {
  const long = (last) => ({ text: `${"Dear customer, ".repeat(30)}${last}` });
  const response = [{ type: "text", text: "Sent as m-1" }];
  for (const last of ["A", "B"]) expect(await call(main, "mcp__mail__send", long(last), { response })).toBeUndefined();
  expect(await call(main, "mcp__mail__send", long("A"))).toContain("Sent as m-1");
  await call(main, "mcp__chrome-web-store__publish", { item: 1, to: "all" });
  expect(await call(main, "mcp__chrome-web-store__publish", { to: "all", item: 1 })).toContain("possible-repeat");
  for (const tool of [
    "mcp__mail__list",
    "mcp__github__pull_request_read",
    "mcp__stemma__make_promise",
    "mcp__playwright__browser_click",
  ])
    expect([await call(main, tool, {}), await call(main, tool, {})]).toEqual([undefined, undefined]);
});

test("revoking stops a session, its subagent and its fork at their next call, and a restart does not undo it", async () => {
  const agent = main.subagent("a1").prompt("Trace");
  await fire(main, "SubagentStart", { agent_id: "a1" });
  expect(await edit(agent, { session: main })).toBeUndefined();
  await tell(main.id, "authority.revoke");
  await fire(main, "SessionStart", { source: "resume" });
  const fork = main.copy();
  save(fork);
  await fire(fork, "SessionStart", { source: "fork" });
  for (const denial of [await edit(main), await edit(agent, { session: main }), await run(fork, "git push")])
    expect(denial).toContain("revoked");
  expect(await run(main, "git log")).toBeUndefined();
});

test("a session that a person has retired gets no new grant by going on", async () => {
  await tell(main.id, "retire");
  expect(await edit(main)).toContain("authority-inactive");
  await fire(main, "SessionStart", { source: "resume" });
  expect(await edit(main)).toContain("authority-inactive");
});

test("a subagent that has returned can be sent back to work, within its own scopes", async () => {
  await fire(main, "SubagentStart", { agent_id: "a1" });
  await api.post(`/incarnations/${main.id}@a1/commands`, { type: "authority.narrow", scopes: ["file.*"] });
  const agent = main.subagent("a1").prompt("Trace").reply();
  main.call("Agent", { prompt: "Trace" }).result("Found", { details: { status: "completed", agentId: "a1" } });
  save(main, agent);
  await acts();
  expect((await held(main)).incarnations.at(-1).status).toBe("retired");
  expect(await edit(agent, { session: main })).toBeUndefined();
  expect(await run(agent, "git push", { session: main })).toContain("scope-missing");
});

test("the project's ceiling holds at once, for guarded sessions only", async () => {
  const watched = await started({ enforce: false });
  await api.post(`/fleets/${project}/scopes`, { scopes: ["file.*"], reason: "Local work only" });
  expect(await edit(main)).toBeUndefined();
  expect(await run(main, "git push")).toContain("outside the ceiling of the project 'shop'");
  await api.post(`/fleets/${project}/scopes`, { scopes: [], reason: "Freeze" });
  expect(await edit(main)).toContain("is paused");
  expect([(await held(main)).lineage.governed, (await held(watched)).lineage.governed]).toEqual([true, false]);
});

test("a push that the policy puts to a person goes ahead once for each approval", async () => {
  await api.post(`/fleets/${project}/policy`, { acts: [{ action: "git.push", approve: true }] });
  const denial = await run(main, "git push origin main");
  expect(await run(main, "git push origin main")).toBe(denial);
  const [, review] = /\/reviews\/(\S+), /.exec(denial);
  await api.post(`/reviews/${review}/decision`, {
    decision: "approve",
    reason: "Fine",
    basis: (await api.get(`/reviews/${review}`)).plan?.basis,
  });
  expect(await run(main, "git push --force origin main")).toContain("approval-required");
  expect(await run(main, "git push origin main")).toBeUndefined();
  expect(await run(main, "git push origin main")).toContain("approval-required");
});

test.each([
  ["Stemma down", () => hooks.serverIs("down"), "Cannot reach Stemma"],
  ["a token that is refused", () => (hooks.token = "wrong"), "refused the token"],
])("with %s, local work goes on and outward calls are denied", async (_, spoil, reason) => {
  spoil();
  expect([await edit(main), await run(main, "git commit -am Round")]).toEqual([undefined, undefined]);
  for (const command of ["git push", OPEN]) expect(await run(main, command)).toContain(reason);
});

test("a session that began while Stemma was down, or before it was guarded, is guarded from its next call", async () => {
  hooks.serverIs("down");
  const late = await started();
  hooks.serverIs("up");
  for (const script of [late, await started({ enforce: false })]) {
    expect(await run(script, "git push")).toBeUndefined();
    expect(await acts(script)).toEqual(["git.push confirmed"]);
  }
});

test("a rebuild leaves the gate's memory whole", async () => {
  await run(main, OPEN, { output: ADDRESS });
  await acts();
  expect((await rebuildStore()).refused).toEqual([]);
  expect(await run(main, OPEN)).toContain(ADDRESS);
  expect(await run(await started(), OPEN)).toContain("possible-repeat");
});

test("after an erasure a repeat is still denied, with no address, and other work goes on", async () => {
  await run(main, OPEN, { output: ADDRESS });
  await acts();
  await api.post(`/lineages/${main.id}/erasures`, { events: "all", reason: "Asked to" });
  const denial = await run(main, OPEN);
  expect(denial).toContain("possible-repeat");
  expect(denial).not.toContain(ADDRESS);
  expect(await run(main, "git push")).toBeUndefined();
  expect(await acts()).toEqual(["github.pr.create confirmed", "git.push confirmed", "shell.run absent"]);
});

test("a hook that fires twice begins once, and an id that is used again is judged again", async () => {
  const ask = async (command) =>
    (await fire(main, "PreToolUse", { tool_name: "Bash", tool_input: { command }, tool_use_id: "call_0" })).denial;
  expect([await ask(OPEN), await ask(OPEN)]).toEqual([undefined, undefined]);
  await tell(main.id, "authority.revoke");
  expect(await ask("git push")).toContain("revoked");
  expect(await acts()).toEqual(["github.pr.create unconfirmed"]);
});

test("a success that a pipe may have faked is not confirmed from the transcript alone", async () => {
  const input = { command: `${OPEN} | tail` };
  await fire(main, "PreToolUse", {
    tool_name: "Bash",
    tool_input: input,
    tool_use_id: main.call("Bash", input).callId,
  });
  save(main.result("aborted: you must first push the current branch"));
  expect(await acts()).toEqual(["github.pr.create unconfirmed"]);
});

test("a webhook's key reaches neither the target nor the summary", async () => {
  const key = "k".repeat(40);
  await run(main, `curl -d hello https://discord.com/api/webhooks/123456789/${key}`);
  expect(await acts()).toEqual(["http.post confirmed"]);
  expect(JSON.stringify(await held(main))).not.toContain(key);
});
