import Link from "next/link";
import { FileText, GitBranch, GitCommitHorizontal, GitMerge, GitPullRequestArrow, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { fleetLink } from "@/components/fleet/links";

const ICONS = {
  "pull-request": GitPullRequestArrow,
  commit: GitCommitHorizontal,
  push: Upload,
  merge: GitMerge,
  file: FileText,
  branch: GitBranch,
};

type Thing = { kind: keyof typeof ICONS; name: string; title?: string };

export function WorkIcon({ kind }: Pick<Thing, "kind">): ReactNode {
  const Icon = ICONS[kind];
  return <Icon aria-hidden className="size-3.5 shrink-0 text-muted" />;
}

/** A file, commit, branch or pull request, which leads to the sessions behind it. */
export function WorkLink({ projectId, thing: { kind, name, title } }: { projectId: string; thing: Thing }): ReactNode {
  return (
    <span className="flex min-w-0 items-baseline gap-1.5 *:first:translate-y-0.5">
      <WorkIcon kind={kind} />
      <span className="min-w-0 wrap-anywhere">
        {kind === "branch" || !name ? (
          <span className="font-mono text-[0.8125rem]">{name || "its branch"}</span>
        ) : (
          <Link
            prefetch={false}
            href={fleetLink(projectId, { on: name })}
            title="Show the sessions behind it"
            className="link font-mono text-[0.8125rem]"
          >
            {name}
          </Link>
        )}
        {title && <span className="text-muted"> {title}</span>}
      </span>
    </span>
  );
}
