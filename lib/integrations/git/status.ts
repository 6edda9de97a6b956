import { accessSync, constants, existsSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { messageOf } from "../hook-support";
import { CONFIG, isOwnScript, plainScriptsIn } from "./install";
import { gitFoldersOf } from "@/lib/importers/git/checkout";
import { gitPath } from "./repository";
import { commandIn, CURE, OWN_HOOKS, STOPPED } from "./scripts";

/** `stopped`: it was connected, but git no longer runs the hooks, or they no longer find Stemma. */
export type GitHooksStatus = { state: "none" | "working" | "stopped"; problem?: string; cure?: string };

/** It never throws, and starts no process in a repository that was never connected. */
export function gitHooksStatus(folder: string): GitHooksStatus {
  if (!wasConnected(folder)) return { state: "none" };
  let cause: string | undefined;
  try {
    cause = causeIn(gitPath(folder, "hooks"));
  } catch (error) {
    cause = messageOf(error);
  }
  if (!cause) return { state: "working" };
  return {
    state: "stopped",
    problem: `${STOPPED}: ${cause}`,
    cure: CURE,
  };
}

function wasConnected(folder: string): boolean {
  try {
    const common = gitFoldersOf(folder)?.common;
    return common !== undefined && (existsSync(join(common, CONFIG)) || plainScriptsIn(common).some(isOwnScript));
  } catch {
    return false;
  }
}

function causeIn(hooks: string): string | undefined {
  const scripts = OWN_HOOKS.map((hook) => join(hooks, hook));
  if (!scripts.some(isOwnScript)) return `git takes its hooks from ${hooks}, where Stemma's are not.`;
  for (const script of scripts) {
    if (!isOwnScript(script)) return `${script} has been ${existsSync(script) ? "replaced" : "removed"}.`;
    if (!isExecutable(script)) return `${script} is not executable.`;
    const gone = commandIn(readFileSync(script, "utf8")).find((word) => isAbsolute(word) && !existsSync(word));
    if (gone) return `the hooks run ${gone}, which is no longer there.`;
  }
  return undefined;
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
