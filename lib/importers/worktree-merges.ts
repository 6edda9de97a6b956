import type { Observation, ObservationOf } from "@/lib/contract/recording/observations";
import { broughtInBy, invocationsIn } from "@/lib/contract/shell/excerpts";
import { SHORT_HASH } from "@/lib/contract/work";
import type { Session } from "./format";

/** The folder that a worktree's work was merged into, and the place of that merge in its family. */
export type Landing = { into: string; index: number };

/** Goes back through a family's effects, and knows at each point the next merge of each worktree. */
export class WorktreeMerges {
  /** By the name of a branch or a commit that was made there. */
  private readonly worktrees = new Map<string, string>();
  private readonly next = new Map<string | undefined, Landing>();

  constructor(
    family: Observation[],
    private readonly sessions: ReadonlyMap<string, Session>,
  ) {
    const main = sessions.get(family[0]?.session ?? "");
    const isWorktree = ({ cwd, branches = [] }: Session): boolean =>
      cwd !== main?.cwd && branches.length > 0 && !main?.branches?.includes(branches[0] ?? "");
    for (const seen of family) {
      const session = sessions.get(seen.session);
      if (!session?.cwd || !isWorktree(session)) continue;
      const commits = seen.type === "effect" ? seen.refs?.map(shortened) : [];
      for (const name of (seen.type === "session" ? session.branches : commits) ?? [])
        if (!main?.branches?.includes(name)) this.worktrees.set(name, session.cwd);
    }
  }

  passBackOver({ action, target, outcome, receipt, session }: ObservationOf<"effect">, index: number): void {
    const into = this.sessions.get(session)?.cwd;
    // A merge that stops at a conflict has still brought the two sides together.
    const met = outcome === "succeeded" || (outcome === "failed" && receipt?.includes("CONFLICT"));
    if (this.worktrees.size === 0 || action !== "shell.run" || !met || !into) return;
    if (!/merge|cherry-pick/.test(target)) return;
    const invocations = invocationsIn(target);
    for (const name of [...broughtInBy("merge", invocations), ...broughtInBy("cherry-pick", invocations)]) {
      const worktree = this.worktrees.get(name) ?? this.worktrees.get(shortened(name));
      if (worktree && worktree !== into) this.next.set(worktree, { into, index });
    }
  }

  nextOf(folder: string | undefined): Landing | undefined {
    return this.next.get(folder);
  }
}

const shortened = (name: string): string => (/^[0-9a-f]+$/.test(name) ? name.slice(0, SHORT_HASH) : name);
