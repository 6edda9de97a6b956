import { fileTarget } from "./file-target";
import type { Act } from "./tool-effect";

const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)$/gm;
const FILES_PER_PATCH = 100;
const FILE_ACTIONS = new Map([
  ["add", "file.write"],
  ["delete", "file.delete"],
]);

/** One act for each file of an `apply_patch` call. */
export function patchActs(patch: string, cwd: string | undefined): Act[] {
  return changeActs(
    Array.from(patch.matchAll(PATCHED_FILE), ([, change = "", path = ""]) => [change, path]),
    cwd,
  );
}

/** The same, for a patch that is known only by the changes that it made. */
export function changeActs(changes: [change: string, path: string][], cwd: string | undefined): Act[] {
  const acts = changes.slice(0, FILES_PER_PATCH).map(([change, path]) => ({
    action: FILE_ACTIONS.get(change.toLowerCase()) ?? "file.edit",
    target: fileTarget(path, cwd) || "a file",
  }));
  return acts.length > 0 ? acts : [{ action: "file.edit", target: "a patch" }];
}
