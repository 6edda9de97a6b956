import { rmSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { apiClient, TEST_ORIGIN } from "@/lib/api/testing/api-client";
import { activated } from "@/lib/client/testing/clients";
import { projectIdOf } from "@/lib/contract/projects/membership";
import { inTurn } from "@/lib/integrations/agents/catching-up";
import { layersAt } from "@/lib/integrations/claude-code/configuration";
import { checkClaudeCode } from "@/lib/integrations/doctor/claude-code";
import { installHooks } from "@/lib/integrations/git/install";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { VERSION } from "@/lib/version";
import { machine } from "./testing/machine";

useScratchDatabase();
const api = apiClient();
const codesOf = (problems) => problems.map(({ code }) => code);

/** A `codex` whose app server lists one hook of Stemma's for each of `states`. */
function standInCodex(
  { write },
  {
    states = [{}] as object[],
    warnings = [] as string[],
    features = {},
    layers = [] as object[],
    requirements = {},
  } = {},
) {
  const hook = { command: "stemma hook codex --background", enabled: true, trustStatus: "trusted" };
  const hooks = [...states.map((state) => ({ ...hook, ...state })), { ...hook, command: "./bell", enabled: false }];
  const answers = {
    initialize: {},
    "hooks/list": { data: [{ hooks, warnings, errors: [] }] },
    "config/read": { config: { features }, layers },
    "configRequirements/read": { requirements },
  };
  const program = `require("readline").createInterface(process.stdin).on("line", (line) => {
    const { id, method } = JSON.parse(line);
    console.log('{"method":"news"}\\n' + JSON.stringify({ id, result: ${JSON.stringify(answers)}[method] }));
  });`;
  write("../bin/codex", `#!/usr/bin/env node\n${program}`, 0o755);
}

test("it says what is connected, and exits 1 with a cure once something is off", async () => {
  const here = machine();
  expect(await here.doctor()).toEqual({ code: 0, said: expect.stringContaining("Nothing is connected here.") });
  standInCodex(here);
  await here.connect("claude-code", { identity: "AGENT.md", enforce: true });
  await here.connect("codex");
  installHooks(here.path("."), [process.execPath, here.script]);
  expect(await here.doctor()).toEqual({
    code: 0,
    said: `✓ Server       ${TEST_ORIGIN}, version ${VERSION}, as admin
✓ Claude Code  recording and enforcing, identity AGENT.md (.claude/settings.local.json)
✓ Codex        recording only, no identity (.codex/hooks.json)
✓ git          naming the agent in its commits

All is in order.`,
  });

  rmSync(here.script);
  expect(codesOf(await here.problems())).toEqual(["program-moved", "program-moved", "git-hooks-stopped"]);
  const cure = "→ Run `stemma connect claude-code --enforce --identity AGENT.md`.";
  expect(await here.doctor()).toEqual({ code: 1, said: expect.stringContaining(cure) });
});

const useToken = async (fields) =>
  vi.stubEnv("STEMMA_TOKEN", (await api.post("/tokens", { name: "Hooks", ...fields })).token);
const answering = (health) =>
  vi.stubGlobal("fetch", (url, init) => (url.endsWith("/health") ? health() : api.fetch(url, init)));

test.each([
  ["server-address", () => vi.stubEnv("STEMMA_URL", "the usual")],
  ["server-unreachable", () => answering(() => Promise.reject(new TypeError("fetch failed")))],
  ["server-unreachable", () => answering(async () => new Response("<html>", { status: 404 }))],
  ["server-version", () => answering(async () => Response.json({ version: "0.9.0" }))],
  ["token-refused", () => vi.stubEnv("STEMMA_TOKEN", "guess")],
  ["token-role", () => useToken({ role: "viewer" })],
  ["token-role", async () => vi.stubEnv("STEMMA_TOKEN", (await activated()).token)],
  ["token-limited", () => useToken({ role: "operator", label: "team:shop" })],
  ["program-version", ({ write }) => write("../stemma/package.json", { name: "stemma", version: "0.9.0" })],
  ["identity-unreadable", ({ path }) => rmSync(path("AGENT.md"))],
  ["identity-long", ({ write }) => write("AGENT.md", "a".repeat(9001))],
  ["settings-invalid", ({ write }) => write(".claude/settings.json", "{")],
  ["hooks-off", ({ write }) => write("../.claude/settings.json", { disableAllHooks: true })],
  ["connected-twice", ({ installPlugin }) => installPlugin()],
] as [string, (here) => unknown][])("it finds %s (%#)", async (code, spoil) => {
  const here = machine();
  await here.connect("claude-code", { identity: "AGENT.md" });
  await spoil(here);
  expect(codesOf(await here.problems())).toEqual([code]);
});

test("it finds a paused project, from any of its folders, and an import that failed", async () => {
  const { connect, problems, path } = machine();
  await connect("claude-code", { enforce: true });
  const session = { type: "session", source: "claude-code", session: "till", at: new Date().toISOString() };
  await api.post("/sessions", {
    enforce: true,
    observations: [{ ...session, project: { root: path("."), folder: "" } }],
  });
  expect(await problems()).toEqual([]);

  const id = projectIdOf(path("."));
  await api.post(`/fleets/${id}/scopes`, { scopes: [], reason: "A freeze" });
  const transcript = { program: "codex", id: "till", path: undefined } as const;
  onTestFinished(() => inTurn(transcript, async () => {}));
  await expect(inTurn(transcript, () => Promise.reject(new Error("The disk is full.")))).rejects.toThrow();
  expect(await problems("src")).toMatchObject([
    { code: "project-paused", cure: expect.stringContaining(`/fleets/${id}`) },
    { code: "import-failed", problem: expect.stringContaining("The disk is full.") },
  ]);
});

test("the settings that prevail decide whether Claude Code runs hooks", async () => {
  const { connect, write, path, installPlugin } = machine();
  const codes = () => codesOf(checkClaudeCode(path("."), layersAt(path("."), path("../managed"))).problems);
  write("../.claude/settings.json", { disableAllHooks: true });
  write(".claude/settings.json", { disableAllHooks: false });
  await connect("claude-code");
  expect(codes()).toEqual([]);
  write("../managed/managed-settings.d/hooks.json", { allowManagedHooksOnly: true });
  expect(codes()).toEqual(["managed-only"]);

  await connect("claude-code", { undo: true });
  installPlugin();
  write("../managed/managed-settings.json", { enabledPlugins: { "stemma@stemma": true } });
  expect(codes()).toEqual([]);
});

test("shared hooks do not reach a session of Claude Code's in a subfolder", async () => {
  const { connect, problems } = machine();
  await connect("claude-code", { shared: true, enforce: true });
  expect(await problems("src")).toMatchObject([
    { code: "hooks-unread", cure: expect.stringContaining("--shared --enforce") },
  ]);
});

test("it reads the plugin's options, and keeps them in the cure when the plugin has moved", async () => {
  const { installPlugin, report, problems } = machine();
  const folder = installPlugin({ identity: "AGENT.md", enforce: true });
  expect(await report()).toMatchObject({
    ok: true,
    claudeCode: { connections: [{ via: "plugin", enforcing: true, identity: "AGENT.md" }] },
  });
  rmSync(folder, { recursive: true });
  const install = `--marketplace ${folder} --scope user --config 'identity=AGENT.md' --config 'enforce=true'`;
  expect(await problems()).toMatchObject([{ code: "program-moved", cure: expect.stringContaining(install) }]);
});

test.each([
  ["hooks-untrusted", { states: [{}, { trustStatus: "untrusted" }] }],
  ["hooks-modified", { states: [{ trustStatus: "modified" }] }],
  ["hooks-disabled", { states: [{ enabled: false }] }],
  ["project-untrusted", { states: [], layers: [{ disabledReason: "Not trusted." }] }],
  ["hooks-off", { states: [], features: { hooks: false } }],
  ["managed-only", { states: [], requirements: { allowManagedHooksOnly: true } }],
  ["hooks-unread", { states: [], warnings: ["Unknown field."] }],
])("it learns of %s from Codex", async (code, answers) => {
  const here = machine();
  standInCodex(here, answers);
  await here.connect("codex");
  expect(codesOf(await here.problems())).toEqual([code]);
});

test("a Codex that cannot be asked is not said to be in order", async () => {
  const { connect, doctor, write, problems } = machine();
  await connect("codex");
  expect(await doctor()).toEqual({ code: 0, said: expect.stringMatching(/\? Codex.*'codex' is not on the PATH/s) });
  write("../bin/codex", "#!/bin/sh\nexit 2", 0o755);
  expect((await doctor()).said).toContain("ended without an answer");

  write(".codex/hooks.json", "\ufeff{}");
  expect(await connect("codex")).toContain("starts with a byte order mark");
  expect(codesOf(await problems())).toEqual(["hooks-unread"]);
});
