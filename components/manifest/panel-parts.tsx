import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useExplorer } from "../explorer/explorer-context";
import { Button } from "../ui/button";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";

export function PanelHeader({ title, children }: { title: ReactNode; children?: ReactNode }): ReactNode {
  const { view, setView } = useExplorer();
  return (
    <div className="space-y-2 px-4 pt-3.5 pb-3">
      <div className="flex items-start gap-2">
        <h2 className="line-clamp-4 min-w-0 flex-1 text-base font-semibold wrap-anywhere">{title}</h2>
        <Button
          variant="ghost"
          size="icon"
          aria-label="Clear the selection"
          className="-mt-0.5 -mr-2"
          onClick={() =>
            setView((view.node ?? view.edge) ? { node: null, with: null, edge: null } : { trace: null, scope: null })
          }
        >
          <X aria-hidden />
        </Button>
      </div>
      {children}
    </div>
  );
}

export function PanelSection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="border-t px-4 py-3.5 wrap-anywhere first:border-t-0">
      <h3 className="mb-2 text-xs font-medium text-faint">{title}</h3>
      {children}
    </section>
  );
}

/** What a panel shows until its data comes, or in its place. */
export function PanelPending({ problem, onRetry }: { problem: unknown; onRetry(): void }): ReactNode {
  if (!problem) return <SkeletonRows className="p-4" />;
  return (
    <PanelHeader title="Nothing to show">
      <ProblemNotice problem={problem} onRetry={onRetry} />
    </PanelHeader>
  );
}
