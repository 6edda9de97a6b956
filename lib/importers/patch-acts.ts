import { fileTarget } from "./file-target";
import type { Act } from "./tool-effect";

const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)$/gm;
const FILES_PER_PATCH = 100;

/** One act for each file of an `apply_patch` call. */
export function patchActs(patch: string, cwd: string | undefined): Act[] {
  const acts = [...patch.matchAll(PATCHED_FILE)].slice(0, FILES_PER_PATCH).map(([, change, path = ""]) => ({
    action: change === "Add" ? "file.write" : change === "Delete" ? "file.delete" : "file.edit",
    target: fileTarget(path, cwd) || "a file",
  }));
  return acts.length > 0 ? acts : [{ action: "file.edit", target: "a patch" }];
}
