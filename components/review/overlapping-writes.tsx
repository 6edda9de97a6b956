import Link from "next/link";
import type { ReactNode } from "react";
import { groupBy } from "@/lib/contract/lists";
import { useApi } from "../api";
import { Badge } from "../ui/badge";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";
import { withQuery } from "../with-query";
import { explorerLink } from "./links";

// To the second, since the writes may be moments apart.
const exact = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "long" });

/** Who wrote each file of a `work-overlapped` alert, and when. */
export function OverlappingWrites({ reviewId }: { reviewId: string }): ReactNode {
  const { data, error, mutate } = useApi("GET /reviews/{id}/effects", { params: { id: reviewId } });
  if (!data)
    return error ? (
      <ProblemNotice problem={error} onRetry={mutate} className="m-4" />
    ) : (
      <SkeletonRows rows={2} className="p-4" />
    );
  const inOrder = data.items.toSorted((a, b) => Date.parse(a.occurredAt) - Date.parse(b.occurredAt));
  return [...groupBy(inOrder, ({ target }) => target)].map(([file, writes]) => (
    <section key={file} aria-label={file} className="border-t p-4 wrap-anywhere">
      <h2 className="font-mono text-sm font-medium">{file}</h2>
      <ol className="mt-2 space-y-1.5">
        {writes.map(({ key, action, lineageId, incarnationId, incarnationName, occurredAt }) => (
          <li key={key} className="flex flex-wrap items-center gap-x-3 gap-y-0.5">
            <time dateTime={occurredAt} className="text-muted tabular-nums">
              {exact.format(new Date(occurredAt))}
            </time>
            <Badge mono>{action}</Badge>
            <Link
              className="link"
              prefetch={false}
              href={withQuery(explorerLink(lineageId), { node: incarnationId, part: "did" })}
            >
              {incarnationName}
            </Link>
          </li>
        ))}
      </ol>
    </section>
  ));
}
