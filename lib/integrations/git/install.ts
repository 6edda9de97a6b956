import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { git, gitPath } from "./repository";
import { forwardingScript, OWN_HOOKS, ownScript, SIGNATURE } from "./scripts";

/** These are forwarded even if the repository has none yet. Others change what git does by merely existing. */
const CLIENT_HOOKS = `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit commit-msg pre-rebase
  post-checkout pre-push post-rewrite pre-auto-gc sendemail-validate`.split(/\s+/);

const FOLDER = "stemma-hooks";
export const CONFIG = "stemma-hooks.config";

/** Stemma's hooks are in `folder`. If it `forwards`, they run the ones that the repository had there. */
export type Installation = { folder: string; forwards: string | null };

/**
 * Nothing of the user's is moved or edited. If a hook's name is taken, or core.hooksPath is set (to a folder that may
 * be tracked, or shared with other repositories), Stemma's hooks get a folder of their own and call the others.
 */
export function installHooks(repository: string, stemma: string[]): Installation {
  removeHooks(repository);
  const common = commonFolder(repository);
  const existing = gitPath(repository, "hooks");
  const configured = git(repository, "config", "--default=", "--get", "core.hooksPath") !== "";
  const isLinked = lstatSync(existing, { throwIfNoEntry: false })?.isSymbolicLink();
  const isTaken = (hook: string): boolean => lstatSync(join(existing, hook), { throwIfNoEntry: false }) !== undefined;
  if (!configured && !isLinked && !OWN_HOOKS.some(isTaken)) {
    for (const hook of OWN_HOOKS) writeScript(existing, hook, ownScript(hook, stemma));
    return { folder: existing, forwards: null };
  }

  const folder = join(common, FOLDER);
  const present = namesIn(existing).filter((name) => /^[a-z][a-z0-9-]*$/.test(name));
  for (const hook of new Set([...OWN_HOOKS, ...CLIENT_HOOKS, ...present]))
    writeScript(folder, hook, forwardingScript(hook, folder, stemma));
  git(repository, "config", "--file", join(common, CONFIG), "core.hooksPath", folder);
  // Under a condition, so that a repository which is moved or copied falls back on its own hooks.
  const pattern = common.replaceAll("\\", "/").replace(/[*?[]/g, "\\$&");
  for (const gitdir of [pattern, `${pattern}/`])
    git(repository, "config", "--local", "--add", `includeIf.gitdir:${gitdir}.path`, CONFIG);

  if (gitPath(repository, "hooks") === folder) return { folder, forwards: existing };
  removeHooks(repository);
  throw new Error("core.hooksPath is set where this repository cannot override it, so nothing was installed.");
}

/** False if there were none. */
export function removeHooks(repository: string): boolean {
  const common = commonFolder(repository);
  for (const entry of git(repository, "config", "--local", "--null", "--list").split("\0")) {
    const [key = "", value] = entry.split("\n");
    if (key.startsWith("includeif.") && value === CONFIG)
      git(repository, "config", "--local", "--unset", key, `^${CONFIG}$`);
  }
  rmSync(join(common, CONFIG), { force: true });

  const own = join(common, FOLDER);
  const scripts = [
    ...OWN_HOOKS.map((hook) => join(common, "hooks", hook)),
    ...namesIn(own).map((name) => join(own, name)),
  ].filter(isOwnScript);
  for (const script of scripts) rmSync(script);
  // Another tool may have put its hooks there since.
  if (existsSync(own) && namesIn(own).length === 0) rmdirSync(own);
  return scripts.length > 0;
}

/** The .git folder that all of a repository's working trees share. */
function commonFolder(repository: string): string {
  return realpathSync(resolve(repository, git(repository, "rev-parse", "--git-common-dir")));
}

function namesIn(folder: string): string[] {
  return statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
}

export function isOwnScript(file: string): boolean {
  return Boolean(lstatSync(file, { throwIfNoEntry: false })?.isFile() && readFileSync(file).includes(SIGNATURE));
}

function writeScript(folder: string, name: string, script: string): void {
  const file = join(folder, name);
  if (existsSync(file))
    throw new Error(`${file} is another tool's. Move it to the repository's own hooks, and try again.`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, script, { mode: 0o755 });
}
