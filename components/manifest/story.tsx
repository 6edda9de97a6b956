import type { ReactNode } from "react";
import type { SWRResponse } from "swr";
import type { Story } from "@/lib/api/schemas/story";
import type { StemmaError } from "@/lib/client/errors";
import { useApi } from "../api";
import { useExplorer } from "../explorer/explorer-context";
import { IncarnationLinks } from "../explorer/incarnation-link";
import { ProblemNotice } from "../ui/problem-notice";
import { RelativeTime } from "../ui/relative-time";
import { SkeletonRows } from "../ui/skeleton";

/** `about` is a trace, or "authority". A preference and an authority are those of `incarnation`. */
export type Question = { about: string; scope?: string | null; incarnation?: string; asOf?: null };

export function useStory(question: Question | null): SWRResponse<Story, StemmaError> {
  const { lineage, view } = useExplorer();
  const input = question && { params: { id: lineage.id }, query: { asOf: view.asOf, ...question } };
  return useApi("GET /lineages/{id}/story", input);
}

/** The chain of facts from where something began to where it is. */
export function StorySteps(question: Question): ReactNode {
  const { data: story, error, mutate } = useStory(question);
  const { asOf } = useExplorer().view;
  if (error?.code === "not-found" && asOf !== null)
    return <p className="text-muted">It was not there at event {asOf}. Move the slider to find it.</p>;
  if (error) return <ProblemNotice problem={error} onRetry={mutate} />;
  if (!story) return <SkeletonRows rows={1} />;

  return (
    <ol aria-label="How it came to be" className="text-xs">
      {story.steps.map(({ seq, at, by, because, incarnations, detail }, index) => (
        <li key={`${seq} ${index}`} className="group relative pb-3 pl-4.5 wrap-anywhere last:pb-0">
          <span aria-hidden className="absolute top-2 left-0.75 h-full w-px bg-line-strong group-last:hidden" />
          <span
            aria-hidden
            className="absolute top-1.25 left-0 size-1.75 rounded-full border border-accent bg-surface group-last:bg-accent"
          />
          <p className="font-medium">
            <IncarnationLinks ids={incarnations} />
            {detail && <span className="font-normal text-muted"> · {detail}</span>}
          </p>
          <p>{because}</p>
          <p className="text-faint">
            {by.name}, <RelativeTime at={at} />
          </p>
          {story.steps[index + 1]?.afterGap && (
            <p className="mt-3 text-muted italic">Steps between are left out. The log has them all.</p>
          )}
        </li>
      ))}
    </ol>
  );
}
