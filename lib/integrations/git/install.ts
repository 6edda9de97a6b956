import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, join, resolve } from "node:path";
import { git, gitPath } from "./repository";
import { forwardingScript, OWN_HOOKS, ownScript, SIGNATURE, WATCHING_HOOK, WATCHING_SCRIPT } from "./scripts";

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
  const husky = join(common, "../.husky/_");
  const isFree = !configured && !isLinked && !existsSync(husky) && !OWN_HOOKS.some(isTaken);

  const folder = join(common, FOLDER);
  const present = namesIn(existing).filter((name) => /^[a-z][a-z0-9-]*$/.test(name));
  for (const hook of new Set([...OWN_HOOKS, ...CLIENT_HOOKS, ...present]))
    writeScript(folder, hook, forwardingScript(hook, folder, stemma));
  if (!present.includes(WATCHING_HOOK))
    for (const place of isFree ? [folder, existing] : [folder]) writeScript(place, WATCHING_HOOK, WATCHING_SCRIPT);
  git(repository, "config", "--file", join(common, CONFIG), "core.hooksPath", folder);
  if (isFree) {
    for (const hook of OWN_HOOKS) writeScript(existing, hook, ownScript(hook, stemma));
    // husky will point git away from these. This path leads somewhere only once it has made its folder, and then the
    // forwarding hooks take over. Windows resolves `..` without looking.
    if (process.platform !== "win32") include(repository, `${husky}/../../${basename(common)}/${CONFIG}`);
    return { folder: existing, forwards: null };
  }

  include(repository, join(common, CONFIG));
  if (gitPath(repository, "hooks") === folder) return { folder, forwards: existing };
  removeHooks(repository);
  throw new Error("core.hooksPath is set where this repository cannot override it, so nothing was installed.");
}

/**
 * git ignores an include that it cannot reach, so a repository that is moved falls back on its own hooks. `includeIf`
 * would do too, but Claude Code makes no worktree in a repository that has one.
 */
function include(repository: string, path: string): void {
  git(repository, "config", "--local", "--add", "include.path", path);
}

/** False if there were none. */
export function removeHooks(repository: string): boolean {
  const common = commonFolder(repository);
  for (const entry of git(repository, "config", "--local", "--null", "--list").split("\0")) {
    const [key = "", value = ""] = entry.split("\n");
    // An earlier release wrote `includeIf`.
    if (/^include(?:if)?\./.test(key) && basename(value) === CONFIG)
      git(repository, "config", "--local", "--unset", key, `^${value.replace(/[$()*+.?[\\^{|]/g, "\\$&")}$`);
  }
  rmSync(join(common, CONFIG), { force: true });

  const own = join(common, FOLDER);
  const scripts = [...plainScriptsIn(common), ...namesIn(own).map((name) => join(own, name))].filter(isOwnScript);
  for (const script of scripts) rmSync(script);
  if (gitPath(repository, "hooks") === join(common, "hooks")) handOver(own, join(common, "hooks"));
  if (existsSync(own) && namesIn(own).length === 0) rmdirSync(own);
  return scripts.length > 0;
}

/** lefthook installs wherever git looks, which may have been Stemma's folder. Its hooks must not be stranded there. */
function handOver(from: string, to: string): void {
  for (const name of namesIn(from)) {
    const [file, place] = [join(from, name), join(to, name)];
    if (!lstatSync(file).isFile() || (existsSync(place) && !readFileSync(place).equals(readFileSync(file)))) continue;
    mkdirSync(to, { recursive: true });
    renameSync(file, place);
  }
}

/** Where the scripts may be in .git/hooks. lefthook keeps what it has replaced as `.old`. */
export const plainScriptsIn = (common: string): string[] =>
  [...OWN_HOOKS, WATCHING_HOOK].flatMap((hook) => [hook, `${hook}.old`]).map((name) => join(common, "hooks", name));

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
