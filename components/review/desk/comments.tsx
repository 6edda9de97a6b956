"use client";

import { type ReactNode, useRef } from "react";
import { refreshAll, useApi } from "@/components/api";
import { useCaller } from "@/components/caller";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/field";
import { Section } from "@/components/ui/page";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { useAction } from "@/components/use-action";
import { useDraft } from "@/components/use-draft";
import { useSendOnce } from "@/components/use-send-once";
import { hasRole } from "@/lib/contract/caller";
import type { Review } from "@/lib/contract/schema/reviews";

function NewComment({ review: { id, comments } }: { review: Review }): ReactNode {
  const { draft, edit, startOver } = useDraft(`comment:${id}`, () => ({ text: "", round: comments }));
  const { run, busy, problem } = useAction();
  const sendOnce = useSendOnce();
  const field = useRef<HTMLTextAreaElement>(null);

  async function post(): Promise<void> {
    await sendOnce("POST /reviews/{id}/comments", { params: { id }, body: { text: draft.text.trim() } }, draft.round);
    startOver();
    await refreshAll();
  }

  return (
    <form
      aria-label="New comment"
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (draft.text.trim()) void run(post);
        else field.current?.focus();
      }}
    >
      <Textarea
        ref={field}
        aria-label="Comment"
        placeholder="Ask or tell the other reviewers"
        rows={2}
        maxLength={5000}
        value={draft.text}
        onChange={({ target }) => edit({ text: target.value, round: draft.text ? draft.round : comments })}
      />
      <ProblemNotice problem={problem} />
      <div className="flex items-center justify-between gap-3">
        <p className="text-xs text-faint">It goes into the lineage’s log, which its agents can read.</p>
        <Button type="submit" size="sm" busy={busy}>
          Add comment
        </Button>
      </div>
    </form>
  );
}

export function Comments({ review }: { review: Review }): ReactNode {
  const input = review.comments > 0 ? { params: { id: review.id } } : null;
  const { data, error, mutate } = useApi("GET /reviews/{id}/comments", input, { refreshInterval: 15_000 });
  const mayWrite = hasRole(useCaller(), "reviewer");
  if (!mayWrite && review.comments === 0) return null;

  return (
    <div id="comments" className="max-w-3xl scroll-mt-16">
      <Section title="Comments">
        <ProblemNotice problem={error} onRetry={mutate} />
        {data && (
          <ul aria-label="Comments so far" className="flex flex-col gap-3">
            {data.items.map(({ seq, by, at, text }) => (
              <li key={seq} className="border-l-2 pl-3 wrap-anywhere">
                <p className="text-xs text-muted">
                  <span className="font-medium text-ink">{by.name}</span> · <RelativeTime at={at} />
                </p>
                <p className="whitespace-pre-wrap">{text}</p>
              </li>
            ))}
          </ul>
        )}
        {mayWrite && <NewComment review={review} />}
      </Section>
    </div>
  );
}
