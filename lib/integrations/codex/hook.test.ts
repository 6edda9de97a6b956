import { expect, test } from "vitest";
import { Codex } from "@/lib/importers/codex/testing/script";
import { Repository } from "@/lib/importers/git/testing/repository";
import { rows } from "@/lib/importers/testing/import";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { IDENTITY, hooksOf } from "../agents/testing/hooks";
import { codexProgram } from "./program";

useScratchDatabase();
const hooks = hooksOf(codexProgram, { background: true, enforce: true });
const { fire, save, held, importAll } = hooks;
const codex = new Codex(true);
const ADDRESS = "https://github.com/acme/shop/pull/7";

async function started() {
  const repository = new Repository(hooks.folder);
  repository.git("remote", "add", "origin", "git@github.com:acme/shop.git");
  const main = codex.thread({ cwd: hooks.cwd });
  save(main);
  const { context } = await fire(main, "SessionStart", { source: "startup" });
  expect(context).toContain(`incarnation id is ${main.id},`);
  expect(context).toContain(IDENTITY);
  return main.turn("Ship it");
}

/** A command in code mode, as Codex reports it. Its record is written before the second hook, unless it is `late`. */
async function run(thread, command, { output = "", code = 0, late = false } = {}) {
  const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: `exec-${codex.id()}` };
  const { denial } = await fire(thread, "PreToolUse", call);
  if (denial) return denial;
  const item = { type: "CommandExecution", id: call.tool_use_id, command: ["bash", "-lc", command] };
  thread.script(`await tools.exec_command({ cmd: ${JSON.stringify(command)} })`, [
    { ...item, aggregated_output: output, exit_code: code },
  ]);
  if (!late) save(thread);
  await fire(thread, "PostToolUse", { ...call, tool_response: output });
  save(thread);
  return undefined;
}

async function endTurn(thread) {
  save(thread.done());
  await fire(thread, "Stop");
  await hooks.settled();
}

test("records compactions, a subagent and a fork once each, and a later import adds nothing", async () => {
  const main = await started();
  for (const summary of ["First", "Second"]) {
    save(main.plan(["Announce it"]));
    await fire(main, "PreCompact");
    save(main.compact(summary));
    const told = [
      await fire(main, "SessionStart", { source: "compact" }),
      await fire(main, "SessionStart", { source: "compact" }),
    ];
    expect(told[0].context).toContain("Announce it");
    expect(told[1]).toEqual(told[0]);
  }
  const agent = main.spawn("Finch", "Fix the notes");
  save(main, agent);
  const { context } = await fire(agent, "SubagentStart", { session_id: main.id, agent_id: agent.id });
  expect(context).toContain(`incarnation id is ${agent.id},`);
  save(agent.run("touch NOTES").done());
  await endTurn(main);

  const fork = main.fork();
  save(fork);
  expect((await fire(fork, "SessionStart", { source: "fork" })).context).toContain(`incarnation id is ${fork.id},`);
  await endTurn(fork.turn("Go on").run("touch other"));

  expect((await importAll()).added).toEqual({ incarnations: 0, commitments: 0, effects: 0 });
  const { operations, effects } = await held(main);
  expect(operations).toEqual({ activate: 1, handoff: 2, delegate: 1, fork: 2 });
  expect(rows(effects, "target", "incarnationId")).toEqual([
    ["touch NOTES", agent.id],
    ["touch other", fork.id],
  ]);
});

test("a compacted session is told the address of the pull request that it opened", async () => {
  const main = await started();
  expect(await run(main, "gh pr create --fill", { output: `${ADDRESS}\n` })).toBeUndefined();
  await fire(main, "PreCompact");
  save(main.compact("Nearly done"));
  await fire(main, "SessionStart", { source: "compact" });
  expect(await run(main, "gh pr create --title Again --body ''")).toContain(ADDRESS);
  await endTurn(main);
  expect(rows((await held(main)).effects, "action", "status", "receipt")).toEqual([
    ["github.pr.create", "confirmed", ADDRESS],
  ]);
});

test("a command's exit code is taken from the rollout", async () => {
  const main = await started();
  await run(main, "git push origin main", { code: 1, output: "no" });
  expect(rows((await held(main)).effects, "status")).toEqual([["absent"]]);
  await run(main, "git push origin main", { late: true });
  await endTurn(main);
  expect(rows((await held(main)).effects, "action", "status", "attempt")).toEqual([["git.push", "confirmed", 2]]);
});

test("a rewind does not make the gate forget, and its alert names the act", async () => {
  const main = await started();
  await endTurn(main);
  await run(main.turn("Open it"), "gh pr create --fill", { output: ADDRESS });
  await endTurn(main);
  await endTurn(main.rewind().turn("Start again"));
  expect(await run(main, "gh pr create --fill")).toContain(ADDRESS);
  const { reviews } = await held(main);
  expect(reviews.map(({ alert }) => alert.message)).toEqual([expect.stringContaining("forget github.pr.create")]);
});

test("a script's call that the user refused has no record of its own, and may be made again", async () => {
  const main = await started();
  const command = "gh pr create --fill";
  save(main.script(`await tools.exec_command({ cmd: "${command}" })`, [], ""));
  await fire(main, "PreToolUse", { tool_name: "Bash", tool_input: { command }, tool_use_id: "exec-refused" });
  const output = "Script failed\nWall time 0.1 seconds\nOutput:\n\nScript error:\nexec command rejected by user";
  save(main.write("response_item", { type: "custom_tool_call_output", call_id: "call_1", output }));
  expect(await run(main, command, { output: ADDRESS })).toBeUndefined();
  await endTurn(main);
  expect(rows((await held(main)).effects, "action", "status", "attempt")).toEqual([
    ["github.pr.create", "confirmed", 2],
  ]);
});

test("outside code mode a call is known by its turn and its id, and is recorded once", async () => {
  const main = await started();
  const turn = main.records.findLast(({ payload }) => payload.turn_id).payload.turn_id;
  const call = { tool_name: "Bash", tool_input: { command: "git push" }, tool_use_id: "call_1", turn_id: turn };
  await fire(main, "PreToolUse", call);
  await endTurn(main.run("git push"));
  expect(rows((await held(main)).effects, "action", "status")).toEqual([["git.push", "confirmed"]]);
});
