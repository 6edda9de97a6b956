import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "../lib/importers/claude-code/testing/script";
import { Repository } from "../lib/importers/git/testing/repository";
import { jsonl } from "../lib/importers/testing/read";
import { expect, expectAccessible, test } from "./support";

const ADDRESS = "https://github.com/acme/shop/pull/7";

/** A session in a subfolder of a repository that Connect's command has connected. It fires the hooks as installed. */
async function guardedSession(page, server, home) {
  const repository = new Repository(home);
  repository.git("remote", "add", "origin", `https://github.com/acme/shop-${crypto.randomUUID()}`);
  repository.write("AGENT.md", "Round half to even.");
  const cwd = join(repository.write("src/cart.ts", ""), "..");
  const env = { ...repository.env, ...server.env, STEMMA_DATA_DIR: join(home, "data"), CLAUDE_PROJECT_DIR: cwd };

  await page.goto("/connect?with=claude-code");
  const [, ...args] = (await page.locator("pre", { hasText: "stemma connect" }).innerText()).split(" ");
  const connected = await server.stemma([...args, "--identity", "AGENT.md"], {
    cwd: repository.folder,
    env: { HOME: home },
  });
  expect(connected.code).toBe(0);
  const { hooks } = JSON.parse(readFileSync(join(repository.folder, ".claude/settings.local.json"), "utf8"));

  const script = new Script(crypto.randomUUID(), { cwd });
  const transcript = join(home, script.path);
  function fire(event, fields = {}, more = {}) {
    for (const record of script.records) if (record.timestamp < "2026-04") record.timestamp = new Date().toISOString();
    if (script.records.length > 0) writeFileSync(transcript, jsonl(script.records));
    const input = { hook_event_name: event, session_id: script.id, transcript_path: transcript, cwd, ...fields };
    const options = { cwd, env: { ...env, ...more }, input: JSON.stringify(input), encoding: "utf8" };
    const { status, stdout } = spawnSync("sh", ["-c", hooks[event][0].hooks[0].command], options);
    expect(status).toBe(0);
    const { hookSpecificOutput: reply, systemMessage: warning } = JSON.parse(stdout);
    return { ...reply, warning };
  }
  function run(command, stdout = "") {
    const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: script.call("Bash", { command }).callId };
    const { permissionDecisionReason: denial } = fire("PreToolUse", call);
    if (!denial) fire("PostToolUse", { ...call, tool_response: { stdout } });
    script.result(denial ? `PreToolUse:Bash hook error: ${denial}` : stdout, { error: Boolean(denial) });
    return denial;
  }
  const runs = join(home, "data", "catching-up");
  const settled = () =>
    expect.poll(() => existsSync(runs) && readdirSync(runs).some((name) => name !== "failure")).toBe(false);
  return { script, fire, run, settled };
}

test("a compacted session is told of its pull request, and pausing the project stops it", async ({
  page,
  server,
  api,
  scratchDir,
}) => {
  const { script, fire, run, settled } = await guardedSession(page, server, scratchDir);
  expect(fire("SessionStart", { source: "startup" }).additionalContext).toContain("Round half to even.");
  script.prompt("Ship the rounding").todos("Tell support");
  expect(run("gh pr create --fill", ADDRESS)).toBeUndefined();
  fire("PreCompact");
  expect(fire("SessionStart", { source: "compact" }).additionalContext).toContain("Tell support");
  script.compact().reply();
  expect(run("gh pr create --title Again --body ''")).toContain(ADDRESS);
  fire("Stop");
  await settled();

  await page.goto(`/lineages/${script.id}?tab=policy`);
  await expect(page.getByText("Guarded: Claude Code")).toBeVisible();
  await page.getByRole("link", { name: "Open the project’s policy" }).click();
  await page.getByRole("tab", { name: "Sessions" }).click();
  await expect(page.getByRole("list", { name: "Sessions", exact: true })).toContainText(
    /Guarded.*#7|Guarded.*1 pull request/,
  );
  await page.getByRole("tab", { name: "Guard" }).click();
  await expect(page.getByText("The most that any guarded session may do")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByLabel("Reason").fill("Release freeze");
  await page.getByRole("dialog").getByRole("button", { name: "Pause" }).click();
  await expect(page.getByText("Paused: no guarded session can act")).toBeVisible();
  expect(run("npm run format")).toContain("The project 'shop' is paused");
  expect(run("git status")).toBeUndefined();
  const { items } = await api.get(`/lineages/${script.id}/effects`);
  expect(items.map(({ action, status }) => `${action} ${status}`)).toEqual([
    "github.pr.create confirmed",
    "shell.run absent",
  ]);
});

test("an import that fails in the background is told at the next turn, which catches up", async ({
  page,
  server,
  api,
  scratchDir,
}) => {
  const { script, fire, settled } = await guardedSession(page, server, scratchDir);
  fire("SessionStart", { source: "startup" });
  script.prompt("Build it").run("make");
  expect(fire("Stop", {}, { STEMMA_TOKEN: "wrong" }).warning).toBeUndefined();
  await settled();
  expect(fire("Stop").warning).toContain("refused the token");
  await settled();
  expect((await api.get(`/lineages/${script.id}/effects`)).items).toMatchObject([{ target: "make" }]);
  expect(fire("Stop").warning).toBeUndefined();
  await settled();
});
