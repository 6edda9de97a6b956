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

const AGENT = { STEMMA_TRANSCRIPT_ID: "t-1" };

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

test("in a repository without hooks, no setting changes, and a person's commit starts nothing", () => {
  const before = state();
  installHooks(repository.folder, stemma);
  installHooks(repository.folder, stemma);
  expect(state().config).toBe(before.config);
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
