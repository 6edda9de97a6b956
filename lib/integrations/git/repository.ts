import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

/** Runs git in the user's own repository, with its settings, as they would. */
export function git(folder: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync("git", ["-C", folder, ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  // In Codex's sandbox there is an error even when git has run to its end.
  if (error && status === null) throw new Error(`git could not be run. Is it on the PATH? (${error.message})`);
  if (stderr.startsWith("fatal: not a git repository")) throw new Error(`${folder} is not in a git repository.`);
  if (status !== 0) throw new Error(`git ${args[0]} failed: ${stderr.trim().replace(/^fatal: /, "")}`);
  return stdout.replace(/\n$/, "");
}

/** Where git keeps one of its own files for this working tree. */
export function gitPath(folder: string, name: string): string {
  return resolve(folder, git(folder, "rev-parse", "--git-path", name));
}
