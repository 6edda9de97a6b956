import { GitFork, GitMerge, Waypoints } from "lucide-react";
import type { ReactNode } from "react";
import type { Lineage } from "@/lib/api/schemas/lineage";
import type { ReviewSummary } from "@/lib/contract/schema/reviews";
import { explorerLink } from "../review/links";
import { LinkButton } from "../ui/button";

/** Shown while the demo is all that there is. A step goes once it has been done. */
export function DemoTour({ lineage, reviews }: { lineage: Lineage; reviews: ReviewSummary[] }): ReactNode {
  const [fork, merge] = ["fork", "merge"].map((kind) => reviews.find((review) => review.kind === kind));
  return (
    <aside
      aria-label="The demo"
      className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg bg-accent-soft px-4 py-3"
    >
      <p className="min-w-0 flex-1 basis-64 text-muted">
        <span className="font-medium text-ink">Start with the demo:</span> a few weeks in the life of a refunds agent.
      </p>
      <div className="flex flex-wrap gap-2">
        <LinkButton size="sm" variant="primary" href={explorerLink(lineage.id)}>
          <Waypoints aria-hidden /> Browse its lineage
        </LinkButton>
        {fork && (
          <LinkButton size="sm" href={`/reviews/${fork.id}`}>
            <GitFork aria-hidden /> Assign duties at a fork
          </LinkButton>
        )}
        {merge && (
          <LinkButton size="sm" href={`/reviews/${merge.id}`}>
            <GitMerge aria-hidden /> Resolve a flagged merge
          </LinkButton>
        )}
      </div>
    </aside>
  );
}
