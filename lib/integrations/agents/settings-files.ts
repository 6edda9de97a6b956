// Where each program looks for hooks.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { unique } from "@/lib/contract/lists";
import { gitFoldersOf } from "@/lib/importers/git/checkout";
import type { ProgramName } from "./program";

/** `top` is the working tree's root, and `main` that of the repository's main one. Outside git, both are the folder. */
export type Roots = { top: string; main: string };

const upFrom = (folder: string): string[] => [folder, ...(dirname(folder) === folder ? [] : upFrom(dirname(folder)))];

export function rootsOf(folder: string): Roots {
  const top = upFrom(folder).find((one) => existsSync(join(one, ".git")));
  // A home that is kept in git is not one project.
  if (!top || top === homedir()) return { top: folder, main: folder };
  const { common = "" } = gitFoldersOf(top) ?? {};
  return { top, main: basename(common) === ".git" ? dirname(common) : top };
}

export function settingsFile(program: ProgramName, folder: string, shared: boolean): string {
  if (program === "codex") return join(folder, ".codex", "hooks.json");
  return join(folder, ".claude", shared ? "settings.json" : "settings.local.json");
}

export const folderOf = (settingsFile: string): string => dirname(dirname(settingsFile));

export function userFile(program: ProgramName): string {
  if (program === "codex") return join(process.env.CODEX_HOME || join(homedir(), ".codex"), "hooks.json");
  return join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json");
}

/** The project's files for a session that starts in this folder. Where two disagree, the later one counts. */
export function projectFiles(program: ProgramName, folder: string): string[] {
  const { top, main } = rootsOf(folder);
  if (program === "codex") {
    const folders = upFrom(folder).filter(({ length }) => length >= top.length);
    return folders.reverse().map((one) => settingsFile(program, join(main, relative(top, one)), false));
  }
  return unique([
    settingsFile(program, folder, true),
    ...[folder, main].map((one) => settingsFile(program, one, false)),
  ]);
}
