import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readSettings } from "@/lib/integrations/agents/settings";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { machine } from "./testing/machine";

useScratchDatabase();

const FILES = [
  ["claude-code", ".claude/settings.local.json"],
  ["codex", ".codex/hooks.json"],
];
const commandIn = (file) => readSettings(file).hooks?.SessionStart[0].hooks?.[0].command;

test.each(FILES)("%s is connected at the root from a subfolder, and undone from there", async (program, file) => {
  const { connect, path, script, repository } = machine();
  const before = repository.git("status", "--porcelain", "--ignored");
  await connect(program, { identity: "../AGENT.md", enforce: true }, "src");
  expect(commandIn(path(file))).toContain(`${script} hook ${program} --background --enforce --identity AGENT.md`);
  expect(await connect(program, { undo: true }, "src")).toContain(path(file));
  expect(repository.git("status", "--porcelain", "--ignored")).toBe(before);
  expect(existsSync(path(`${file}/..`))).toBe(false);
});

test.each(FILES)("%s is connected in the main folder from a worktree", async (program, file) => {
  const { connect, path, write, repository, problems } = machine();
  repository.git("worktree", "add", "--quiet", "../side");
  write("../side/AGENT.md", "Never refund twice.");
  await connect(program, { identity: "AGENT.md" }, "../side");
  expect(commandIn(path(file))).toMatch(/ --identity AGENT.md$/);
  expect(await problems("../side")).toEqual([]);
  await connect(program, { undo: true }, "../side");
  expect([file, "../side/.codex"].filter((one) => existsSync(path(one)))).toEqual([]);
});

test("connecting again says what it turns off, and asks for Codex's trust only if something changed", async () => {
  const { connect, path } = machine();
  const flags = { identity: "AGENT.md", enforce: true };
  expect(await connect("codex", flags)).toContain("trust the hooks under /hooks");
  expect(await connect("codex", flags)).not.toMatch(/trust|now off|no longer/);
  expect(await connect("codex")).toMatch(/Enforcement is now off.*no longer given AGENT.md.*trust/s);
  expect(readSettings(path(".codex/hooks.json")).hooks?.PreToolUse).toBeUndefined();
  expect(existsSync(path("../.codex"))).toBe(false);
});

test("the hooks of the first release are reported, and replaced where they are", async () => {
  const { connect, write, script, problems } = machine();
  const hook = {
    type: "command",
    command: `node ${script} hook claude-code --identity "$CLAUDE_PROJECT_DIR"/'my rules.md'`,
  };
  const hooks = {
    SessionStart: [{ hooks: [hook] }],
    SubagentStart: [{ hooks: [hook] }],
    Stop: [{ hooks: [{ ...hook, async: true }] }],
  };
  const file = write("src/.claude/settings.local.json", { hooks });
  write("src/my rules.md", "Never refund twice.");
  expect(await problems("src")).toEqual([
    {
      code: "hooks-outdated",
      problem: expect.stringContaining("miss PreCompact, Stop, SessionEnd."),
      cure: "Run `stemma connect claude-code --identity 'my rules.md'`.",
    },
  ]);
  expect(await connect("claude-code", { identity: "my rules.md" }, "src")).toContain(
    `Replaced Stemma's hooks in ${file}`,
  );
  expect(readFileSync(file, "utf8")).not.toMatch(/async|CLAUDE_PROJECT_DIR/);
  expect(await problems("src")).toEqual([]);
});

test("shared hooks name nothing on this machine", async () => {
  const { connect, write, path } = machine();
  const outside = write("../mine.md", "Never refund twice.");
  await expect(connect("codex", { shared: true, identity: outside })).rejects.toThrow("must be a file in the project");
  const said = await connect("claude-code", { shared: true, identity: "../AGENT.md" }, "src");
  expect(said).toContain(`only for sessions that start in ${path("src")}`);
  expect(said).toContain("stemma, which is not on the PATH");
  expect(commandIn(path("src/.claude/settings.json"))).toBe("stemma hook claude-code --background --identity AGENT.md");
});

test("a second connection is refused", async () => {
  const { connect, installPlugin, write, path } = machine();
  await connect("claude-code", { shared: true });
  await expect(connect("claude-code", {}, "src")).rejects.toThrow(`--undo\` in ${path(".")}.`);
  await connect("claude-code", { undo: true });

  installPlugin();
  await expect(connect("claude-code")).rejects.toThrow("claude plugin disable stemma@stemma --scope local");
  write(".claude/settings.local.json", { enabledPlugins: { "stemma@stemma": false } });
  expect(await connect("claude-code")).toContain("Added Stemma's hooks");
});
