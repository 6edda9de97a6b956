import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { format, resolveConfig } from "prettier";
import { expect, onTestFinished, test } from "vitest";
import { inProject } from "../lib/project.mjs";
import { MANIFESTS } from "./manifests";

test.each(Object.entries(MANIFESTS))("%s is up to date", async (name, manifest) => {
  const filepath = inProject("plugin/.claude-plugin", name);
  const text = await format(JSON.stringify(manifest), { ...(await resolveConfig(filepath)), filepath });
  await expect(text).toMatchFileSnapshot(filepath);
});

/** Runs a copy of the plugin as Claude Code does. The Stemma at `standIn` prints its arguments. */
function pluginWith(standIn) {
  const home = mkdtempSync(join(tmpdir(), "stemma plugin's "));
  onTestFinished(() => rmSync(home, { recursive: true }));
  cpSync(inProject("plugin"), join(home, "plugin"), { recursive: true });
  mkdirSync(dirname(join(home, standIn)), { recursive: true });
  const script = `#!${process.execPath}\nconsole.log(process.argv.slice(2).join("|"))`;
  writeFileSync(join(home, standIn), script, { mode: 0o755 });
  const env = { PATH: `${home}/bin:${process.env.PATH}`, CLAUDE_PLUGIN_ROOT: join(home, "plugin") };
  const run = (args, options = {}) => {
    const { status, stdout, error } = spawnSync("sh", args, {
      env: { ...env, ...options },
      input: " ".repeat(1 << 20),
      encoding: "utf8",
    });
    expect(status).toBe(0);
    return { said: stdout.trim(), readItsInput: !error };
  };
  const { hooks, mcpServers } = MANIFESTS["plugin.json"];
  return {
    fire: (event, options = {}) => run(["-c", hooks[event][0].hooks[0].command], options),
    mcp: () => run(mcpServers.stemma.args.map((arg) => arg.replace("${CLAUDE_PLUGIN_ROOT}", env.CLAUDE_PLUGIN_ROOT))),
  };
}

test.each(["dist/cli/stemma.js", "bin/stemma"])("the options reach the Stemma in %s", (standIn) => {
  const { fire, mcp } = pluginWith(standIn);
  const options = { CLAUDE_PLUGIN_OPTION_ENFORCE: "true", CLAUDE_PLUGIN_OPTION_IDENTITY: "Till's $rules.md" };
  expect(fire("SessionStart").said).toBe("hook|claude-code|--background");
  expect(fire("PreToolUse", options).said).toBe("hook|claude-code|--background|--enforce|--identity=Till's $rules.md");
  expect(mcp().said).toBe("mcp");
});

test("unless it enforces, a tool call does not start Stemma", () => {
  const { fire } = pluginWith("dist/cli/stemma.js");
  expect(fire("PreToolUse", { CLAUDE_PLUGIN_OPTION_ENFORCE: "false" })).toEqual({ said: "", readItsInput: true });
  expect(fire("PostToolUseFailure")).toEqual({ said: "", readItsInput: true });
});
