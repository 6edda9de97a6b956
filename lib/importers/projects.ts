import { unique } from "@/lib/contract/lists";
import { pathWithin, splitAtWorktree, withSlashes } from "@/lib/contract/projects/paths";
import type { ObservationOf } from "@/lib/contract/recording/observations";
import type { Session } from "./format";
import { compare } from "./weave";

// Which sessions worked in one repository. Only the command line can look at the folders; a browser has the paths alone.

export type Checkout = NonNullable<ObservationOf<"session">["project"]>;
export type FindCheckout = (folder: string) => Promise<Checkout | null>;

const folderOf = (cwd: string): string => withSlashes(cwd.replace(/^file:\/\//, ""));
const isHome = (path: string): boolean => /^(?:[A-Za-z]:)?(?:\/(?:home|Users)(?:\/[^/]+)?|\/root|\/)?$/.test(path);
const isInRepository = ({ branches, repository }: Session): boolean => Boolean(repository ?? branches?.length);

/** The same repository, whether it was cloned by HTTPS or by SSH. */
const remoteOf = (address: string): string =>
  address
    .toLowerCase()
    .replace(/^\w+:\/\/|\.git\/?$/g, "")
    .replace(/^[^/]*@/, "")
    .replace(":", "/");

/** A folder that is gone, or on another machine, is in the outermost one where a session saw a repository. */
function guessCheckout(path: string, repositories: Set<string>): Checkout {
  const worktree = splitAtWorktree(path);
  if (worktree) return worktree;
  const parts = path.split("/");
  const root = parts
    .map((_, index) => parts.slice(0, index + 1).join("/"))
    .find((above) => repositories.has(above) && !isHome(above));
  return { root: root ?? path, folder: (root && pathWithin(root, path)) || "" };
}

/** Sets `project` on each session that has a working directory. A subagent goes with its parent. */
export async function placeInProjects(all: Session[], findCheckout?: FindCheckout): Promise<void> {
  const sessions = all.flatMap((session) =>
    session.cwd && session.origin?.type !== "delegate" ? { session, path: folderOf(session.cwd) } : [],
  );
  const repositories = new Set(sessions.filter(({ session }) => isInRepository(session)).map(({ path }) => path));
  const checkouts = new Map<string, Checkout & { isCertain: boolean }>();
  for (const path of unique(sessions.map((one) => one.path))) {
    const found = await findCheckout?.(path);
    checkouts.set(path, { ...(found ?? guessCheckout(path, repositories)), isCertain: Boolean(found) });
  }

  // A worktree elsewhere that has since been removed is known only by its remote.
  const rank = (path: string): string => {
    const { root = "", isCertain } = checkouts.get(path) ?? {};
    return `${isCertain ? 0 : 1} ${/worktrees?\//.test(root) ? 1 : 0} ${root}`;
  };
  const mainRoots = new Map<string, string | undefined>();
  for (const { session, path } of sessions.toSorted((a, b) => compare(rank(b.path), rank(a.path))))
    if (session.repository) mainRoots.set(remoteOf(session.repository), checkouts.get(path)?.root);

  for (const { session, path } of sessions) {
    const { root = path, folder = "", isCertain } = checkouts.get(path) ?? {};
    const mainRoot = !isCertain && session.repository && mainRoots.get(remoteOf(session.repository));
    session.project = { root: mainRoot || root, folder };
  }
}
