import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Repository } from "@/lib/importers/git/testing/repository";
import { installHooks, removeHooks } from "./install";
import { SIGNATURE } from "./scripts";
import { gitHooksStatus } from "./status";

const AGENT = { STEMMA_TRANSCRIPT_ID: "t-1" };
const [ID, OTHER] = ["5d0c2a9e-61f3-4b7a-9c44-0e8b7f21a6d3", "0c1f7b52-9a3e-4d86-b1c0-72e5d9a4f318"];

let home;
let repository;
let stemma;
beforeEach(() => {
  home = realpathSync(mkdtempSync(join(tmpdir(), "stemma-hooks-")));
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(home, ".gitconfig"));
  repository = new Repository(home, "the desk's [shop]");
  writeFileSync(join(home, "stemma"), `echo "stemma $3" >> "${home}/calls"`);
  stemma = ["/bin/sh", join(home, "stemma")];
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

/** Like many real hooks, it goes by its own path. */
const addHook = (path, more = "") =>
  repository.write(
    path,
    `#!/bin/sh\necho "$(basename "$(dirname "$0")")/$(basename "$0")" >> "${home}/calls"\n${more}`,
    0o755,
  );

function calls() {
  const file = join(home, "calls");
  const lines = existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : [];
  rmSync(file, { force: true });
  return lines;
}

function state() {
  const dotGit = join(repository.folder, ".git");
  const names = readdirSync(dotGit, { recursive: true }).filter((name) => name.includes("hooks"));
  return { names: names.sort(), config: readFileSync(join(dotGit, "config"), "utf8") };
}

test("in a repository without hooks, git's hooks folder stays the same, and a person's commit starts nothing", () => {
  const before = state();
  installHooks(repository.folder, stemma);
  installHooks(repository.folder, stemma);
  expect(repository.git("config", "--default=none", "core.hooksPath")).toBe("none");
  repository.commit("By hand");
  expect(calls()).toEqual([]);
  repository.commit("By an agent", AGENT);
  expect(calls()).toEqual(["stemma prepare-commit-msg", "stemma post-commit"]);
  expect([removeHooks(repository.folder), removeHooks(repository.folder)]).toEqual([true, false]);
  expect(state()).toEqual(before);
});

test.each([
  ["in .git/hooks", ".git/hooks", () => undefined],
  ["under core.hooksPath", "checks", () => repository.git("config", "core.hooksPath", "checks")],
  ["shared by all repositories", "../common", () => repository.git("config", "--global", "core.hooksPath", "~/common")],
])("hooks %s keep working, and undoing leaves no trace", (_, folder, configure) => {
  configure();
  addHook(`${folder}/prepare-commit-msg`, 'grep -qv Refused "$1"');
  addHook(`${folder}/pre-commit`);
  const before = state();
  installHooks(repository.folder, stemma);
  installHooks(repository.folder, stemma);

  // Claude Code makes no worktree in a repository that has one.
  expect(state().config).not.toMatch(/includeIf/i);

  const own = (hook) => `${folder.split("/").at(-1)}/${hook}`;
  repository.commit("One", AGENT);
  expect(calls()).toEqual([
    own("pre-commit"),
    own("prepare-commit-msg"),
    "stemma prepare-commit-msg",
    "stemma post-commit",
  ]);
  expect(() => repository.commit("Refused", AGENT)).toThrow();
  calls();

  removeHooks(repository.folder);
  expect(state()).toEqual(before);
  repository.commit("Two", AGENT);
  expect(calls()).toEqual([own("pre-commit"), own("prepare-commit-msg")]);
});

test("hooks work in another working tree, when added later, and after the repository has moved", () => {
  addHook(".git/hooks/post-commit");
  installHooks(repository.folder, stemma);
  addHook(".git/hooks/commit-msg");
  repository.commit("One");
  repository.git("worktree", "add", "../tree");
  calls();
  repository.gitWith(AGENT, "-C", "../tree", "commit", "--allow-empty", "-m", "Two");
  expect(calls()).toEqual(["stemma prepare-commit-msg", "hooks/commit-msg", "hooks/post-commit", "stemma post-commit"]);

  renameSync(repository.folder, join(home, "moved"));
  new Repository(home, "moved").commit("Three", AGENT);
  expect(calls()).toEqual(["hooks/commit-msg", "hooks/post-commit"]);
});

test("a commit goes through when Stemma has been uninstalled", () => {
  installHooks(repository.folder, [join(home, "gone")]);
  repository.commit("One", AGENT);
  expect(repository.message()).toBe("One");
});

const status = () => gitHooksStatus(repository.folder);

test.each([
  [{ STEMMA_TRANSCRIPT_ID: ID, CODEX_THREAD_ID: OTHER, CODEX_SESSION_ID: ID }, ""],
  [{ STEMMA_CLAUDE_SESSION_ID: ID, CLAUDE_CODE_SESSION_ID: OTHER, STEMMA_TOKEN: "an-operator's" }, ""],
  [{ CODEX_THREAD_ID: ID, CODEX_SESSION_ID: ID }, ""],
  [{ CODEX_THREAD_ID: ID, CODEX_SESSION_ID: OTHER }, `\nAgent-Parent: ${OTHER}`],
])("with %j the shell adds the trailer by itself", (env, more) => {
  installHooks(repository.folder, stemma);
  repository.write(`../.claude/projects/shop/${ID}/subagents/agent-a1.meta.json`, '{"finished":true}');
  repository.commit("Cart\n\n---\nNotes", env);
  expect(repository.message()).toBe(`Cart\n\n---\nNotes\n\nAgent-Session: ${ID}${more}`);
  expect(calls()).toEqual(["stemma post-commit"]);
});

test.each([
  ["one tool runs inside the other", { CLAUDE_CODE_SESSION_ID: ID, CODEX_THREAD_ID: OTHER }],
  ["there is a credential", { CODEX_THREAD_ID: ID, STEMMA_TOKEN: "stemma_agent_1" }],
  ["the id may be a secret", { STEMMA_TRANSCRIPT_ID: `ghp_${"a".repeat(30)}` }],
  ["the id is too long", { CODEX_THREAD_ID: "a".repeat(201) }],
  ["the parent's id is not plain", { CODEX_THREAD_ID: ID, CODEX_SESSION_ID: "a b" }],
  ["a subagent is at work", { CLAUDE_CODE_SESSION_ID: ID }],
  ["the message has a trailer", { CODEX_THREAD_ID: ID }, "One\n\n* agent-session: t-1"],
])("the shell leaves the trailer to Stemma when %s", (_, env, message = "One") => {
  installHooks(repository.folder, stemma);
  repository.write(`../.claude/projects/shop/${ID}/subagents/workflows/w1/agent-a1.meta.json`, "{}");
  repository.commit(message, env);
  expect([repository.message(), calls()[0]]).toEqual([message, "stemma prepare-commit-msg"]);
});

test("husky, installed afterwards, runs its hooks and Stemma's", () => {
  installHooks(repository.folder, stemma);
  addHook(".husky/_/pre-commit");
  repository.git("config", "core.hooksPath", ".husky/_");
  repository.commit("One", AGENT);
  expect(calls()).toEqual(["_/pre-commit", "stemma prepare-commit-msg", "stemma post-commit"]);
  expect(status()).toEqual({ state: "working" });
  removeHooks(repository.folder);
  expect([status(), repository.git("config", "core.hooksPath")]).toEqual([{ state: "none" }, ".husky/_"]);
});

test("a tool that replaces the hooks, as lefthook does, is noticed each time, and connecting again cures it", () => {
  const add = (env) => {
    repository.write("cart.ts", String(Math.random()));
    const options = { cwd: repository.folder, env: { ...repository.env, ...env }, encoding: "utf8" } as const;
    return spawnSync("git", ["add", "."], options).stderr;
  };
  installHooks(repository.folder, stemma);
  for (const folder of [".git/hooks", ".git/stemma-hooks"]) {
    expect(add(AGENT)).toBe("");
    for (const hook of ["prepare-commit-msg", "post-commit"].map((name) => join(folder, name))) {
      renameSync(join(repository.folder, hook), join(repository.folder, `${hook}.old`));
      addHook(hook);
    }
    expect([add(AGENT), add({})]).toEqual([expect.stringMatching(/have stopped.*connect git/), ""]);
    expect(status()).toMatchObject({ state: "stopped", problem: expect.stringContaining("has been replaced") });

    installHooks(repository.folder, stemma);
    repository.commit("One", AGENT);
    expect(calls()).toEqual(
      ["prepare-commit-msg", "post-commit"].flatMap((name) => [`hooks/${name}`, `stemma ${name}`]),
    );
  }
  removeHooks(repository.folder);
  expect(status()).toEqual({ state: "none" });
});

test("the status says why the hooks have stopped, from any working tree", () => {
  expect([status(), gitHooksStatus(join(home, "nowhere"))]).toEqual([{ state: "none" }, { state: "none" }]);
  const program = repository.write("../it's here/stemma", "");
  installHooks(repository.folder, ["/bin/sh", program]);
  repository.commit("One");
  repository.git("worktree", "add", "../tree");
  expect(gitHooksStatus(join(home, "tree"))).toEqual({ state: "working" });
  rmSync(program);
  expect(gitHooksStatus(join(home, "tree")).problem).toContain(`${program}, which is no longer there`);
  repository.git("config", "core.hooksPath", "checks");
  expect(status()).toMatchObject({
    problem: expect.stringContaining("checks"),
    cure: expect.stringContaining("connect"),
  });
});

test("what an earlier release installed is recognised, and replaced", () => {
  const before = state();
  const folder = join(repository.folder, ".git");
  for (const hook of ["prepare-commit-msg", "post-commit", "post-merge"])
    repository.write(`.git/stemma-hooks/${hook}`, `#!/bin/sh\n${SIGNATURE}\n`, 0o755);
  repository.git("config", "--file", ".git/stemma-hooks.config", "core.hooksPath", join(folder, "stemma-hooks"));
  repository.git("config", "includeIf.gitdir:**.path", "stemma-hooks.config");
  expect(status()).toEqual({ state: "working" });
  installHooks(repository.folder, stemma);
  expect(state().config).not.toMatch(/includeIf/i);
  removeHooks(repository.folder);
  expect(state()).toEqual(before);
});
