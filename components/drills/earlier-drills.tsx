import Link from "next/link";
import type { ReactNode } from "react";
import { explorerLink } from "../review/links";
import { Button } from "../ui/button";
import { Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { RelativeTime } from "../ui/relative-time";
import { usePages } from "../use-pages";

export function EarlierDrills(): ReactNode {
  const { items, problem, refresh, showMore, loadingMore } = usePages("GET /lineages", {
    query: { source: "drill", order: "desc", limit: 8 },
  });
  if (!items?.length) return <ProblemNotice problem={problem} onRetry={refresh} />;
  return (
    <Section title="Drill lineages" description="They are listed only here.">
      <ul aria-label="Drill lineages" className="grid gap-x-6 gap-y-3 sm:grid-cols-2 xl:grid-cols-4">
        {items.map(({ id, name, sponsor, createdAt }) => (
          <li key={id} className="min-w-0">
            <Link prefetch={false} href={explorerLink(id)} className="link">
              {name}
            </Link>
            <p className="truncate text-xs/5 text-muted">
              {sponsor} · <RelativeTime at={createdAt} />
            </p>
          </li>
        ))}
      </ul>
      {showMore && (
        <Button size="sm" className="self-start" busy={loadingMore} onClick={showMore}>
          Show more
        </Button>
      )}
    </Section>
  );
}
