import { FileText, GitCommitHorizontal, GitMerge, GitPullRequest, type LucideIcon, Upload } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { explorerLink } from "@/components/review/links";
import type { Contribution } from "@/lib/api/schemas/projects";
import type { WorkGroup, WorkItem } from "@/lib/contract/work-done";
import { counted } from "@/lib/contract/words";
import { useExplorer } from "../explorer/explorer-context";
import { ListHeading } from "./list-heading";

const AT_FIRST = 6;

const KINDS: Record<WorkGroup["kind"], [title: string, icon: LucideIcon]> = {
  commit: ["Commits", GitCommitHorizontal],
  push: ["Pushed to", Upload],
  "pull-request": ["Pull requests", GitPullRequest],
  merge: ["Merged", GitMerge],
  file: ["Files", FileText],
};

/** One kind of what an incarnation's own acts came to, newest first. */
export function WorkList({ group: { kind, total, items } }: { group: WorkGroup }): ReactNode {
  const [all, setAll] = useState(items.length <= AT_FIRST + 1);
  const [title, Icon] = KINDS[kind];
  return (
    <section aria-label={title} className="border-t first:border-t-0">
      <ListHeading title={title} count={total} />
      <ul className="px-4 py-1.5">
        {items.slice(0, all ? undefined : AT_FIRST).map((item) => (
          <li key={item.name} className="flex gap-2 py-1">
            <Icon aria-hidden size={14} className="mt-0.75 shrink-0 text-faint" />
            <Named item={item} />
            {item.acts > 1 && <span className="shrink-0 text-xs/5 text-muted">{counted(item.acts, "act")}</span>}
          </li>
        ))}
      </ul>
      {!all && (
        <button type="button" className="link mx-4 mb-3 text-xs" onClick={() => setAll(true)}>
          Show {(items.length - AT_FIRST).toLocaleString("en-GB")} more
        </button>
      )}
      {all && total > items.length && (
        <p className="px-4 pb-3 text-xs text-muted">
          These are the newest {items.length}. The rest are among its acts.
        </p>
      )}
    </section>
  );
}

/** Who merged the branches on which it worked. */
export function Landed({ merges }: { merges: Contribution[] }): ReactNode {
  return (
    <section aria-label="Landed" className="border-t first:border-t-0">
      <ListHeading title="Landed" count={merges.length} />
      <ul className="px-4 py-1.5">
        {merges.map(({ work, lineageId, incarnationId, incarnationName }) => (
          <li key={work.name} className="flex gap-2 py-1">
            <GitMerge aria-hidden size={14} className="mt-0.75 shrink-0 text-faint" />
            <span className="min-w-0 flex-1 wrap-anywhere">
              <span className="font-mono text-xs/5">{work.name}</span> was merged by{" "}
              <Link prefetch={false} href={explorerLink(lineageId, incarnationId)} className="link">
                {incarnationName}
              </Link>
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Named({ item: { name, title, url, key } }: { item: WorkItem }): ReactNode {
  const { trace } = useExplorer();
  return (
    <span className="min-w-0 flex-1 wrap-anywhere">
      {url ? (
        <a href={url} target="_blank" rel="noreferrer" className="link font-mono text-xs/5">
          {name}
        </a>
      ) : (
        <button
          type="button"
          title="Open the act"
          className="text-left font-mono text-xs/5 hover:underline"
          onClick={() => trace({ kind: "effect", ref: key, scope: "*" })}
        >
          {name || "its upstream branch"}
        </button>
      )}{" "}
      {title}
    </span>
  );
}
