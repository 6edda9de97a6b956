import { existsSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { text } from "node:stream/consumers";
import { withSlashes } from "@/lib/contract/projects/paths";
import type { FindCheckout } from "../projects";
import { readGit } from "./run-git";

/** A worktree's root is that of its repository's main folder. */
export const findCheckout: FindCheckout = async (path) => {
  if (!isAbsolute(path) || !existsSync(path)) return null;
  const asked = ["rev-parse", "--path-format=absolute", "--git-common-dir", "--show-toplevel", "--show-prefix"];
  const [shared, top, prefix = ""] = (await text(readGit(path, asked)).catch(() => "")).split("\n");
  if (!shared || !top) return null;
  return {
    root: shared.endsWith("/.git") ? dirname(shared) : shared.endsWith(".git") ? shared : top,
    folder: withSlashes(prefix),
  };
};
