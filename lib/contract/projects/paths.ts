import type { Project } from "../state/rows";

const WORKTREE = /\/\.(?:claude\/worktrees|worktrees)\/[^/]+(?=\/|$)/;

export const withSlashes = (path: string): string => path.replaceAll("\\", "/").replace(/(?<=.)\/+$/, "");

/** Where a path in one of a repository's own worktrees is in its main folder. */
export const outsideWorktree = (path: string): string => path.replace(WORKTREE, "");

/** The folder that holds a worktree, and the path within that worktree. */
export function splitAtWorktree(path: string): { root: string; folder: string } | null {
  const found = WORKTREE.exec(path);
  return found && { root: path.slice(0, found.index), folder: path.slice(found.index + found[0].length + 1) };
}

export const pathWithin = (root: string, path: string): string | null =>
  path.startsWith(`${root}/`) ? path.slice(root.length + 1) : null;

/** One name for a file, from whichever subfolder or worktree it was written. */
export function pathInProject(target: string, { root, folder }: Pick<Project, "root" | "folder">): string {
  const path = withSlashes(target).replace(/^\.\//, "");
  const isAbsolute = /^(?:\/|~|[A-Za-z]:\/)/.test(path) || path.startsWith(`${root}/`);
  const full = outsideWorktree(isAbsolute ? path : [root, folder, path].filter(Boolean).join("/"));
  return pathWithin(root, full) ?? full;
}
