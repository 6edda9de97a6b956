"use client";

import { Check, ListFilter } from "lucide-react";
import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { ShowMore } from "@/components/show-more";
import { counted } from "@/lib/contract/words";
import { refreshAll, useApi } from "../../api";
import { Button, LinkButton } from "../../ui/button";
import { Card } from "../../ui/card";
import { Checkbox } from "../../ui/choice";
import { EmptyState } from "../../ui/empty-state";
import { Kbd } from "../../ui/kbd";
import { Page, PageHeader } from "../../ui/page";
import { ProblemNotice } from "../../ui/problem-notice";
import { SkeletonRows } from "../../ui/skeleton";
import { usePages } from "../../use-pages";
import { withQuery } from "../../with-query";
import { AcknowledgeBar } from "./acknowledge-bar";
import { InboxFilters } from "./inbox-filters";
import { INBOX_QUERY } from "./inbox-query";
import { InboxRow } from "./inbox-row";
import { QuietGroup } from "./quiet-group";
import { useListKeys } from "./use-list-keys";

const PAGE_SIZE = 25;

function NoReviews({ filtered, onClear }: { filtered: boolean; onClear: () => void }): ReactNode {
  if (filtered) {
    return (
      <EmptyState
        icon={<ListFilter />}
        title="No review matches"
        actions={<Button onClick={onClear}>Show all open reviews</Button>}
      />
    );
  }
  return (
    <EmptyState
      icon={<Check />}
      title="Nothing waits for you"
      actions={<LinkButton href="/">Browse the lineages</LinkButton>}
    >
      A fork, merge or act comes here when the rules cannot settle it, and so does anything that a person should hear
      about.
    </EmptyState>
  );
}

export function Inbox(): ReactNode {
  const [asked, setQuery] = useQueryStates(INBOX_QUERY);
  const { status, ...filter } = asked;
  const isFiltered = status !== "open" || Object.values(filter).some(Boolean);
  const query = isFiltered ? asked : { ...asked, quiet: false };
  const quiet = useApi("GET /reviews/count", isFiltered ? null : { query: { status, quiet: true } }, {
    refreshInterval: 10_000,
  }).data;
  const hasQuiet = !isFiltered && quiet !== undefined && quiet.count > 0;
  const pages = usePages(
    "GET /reviews",
    { query: { ...query, order: status === "open" ? null : "desc", brief: true, limit: PAGE_SIZE } },
    { refreshInterval: 10_000, keepPreviousData: false },
  );
  const { items, problem, refresh } = pages;
  const reviews = items ?? [];
  const sizes = new Map(pages.answers.flatMap(({ groups }) => Object.entries(groups)));
  const { finding, ...countable } = query;
  const tally = useApi("GET /reviews/count", pages.showMore && !finding ? { query: countable } : null, {
    refreshInterval: 10_000,
  }).data;
  const alerts = reviews.filter((review) => review.kind === "alert" && review.status === "open").map(({ id }) => id);

  const [ticked, setTicked] = useState<string[]>([]);
  const selected = alerts.filter((id) => ticked.includes(id));
  const toggle = (id: string): void =>
    setTicked(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id]);
  useListKeys(toggle);

  return (
    <Page>
      <PageHeader
        title="Reviews"
        description={
          status === "open"
            ? `What needs a person${filter.quiet ? " in quiet sessions" : ""}, longest wait first.`
            : "The record of past decisions, newest first."
        }
      />
      <div className="flex flex-col gap-3">
        <div className="flex flex-wrap items-center gap-2">
          <InboxFilters
            query={asked}
            onChange={setQuery}
            codes={reviews.flatMap(({ findings }) => findings.map(({ code }) => code))}
          />
          {alerts.length > 1 && (
            <Checkbox
              className="mr-4.25 ml-auto flex-row-reverse text-muted"
              label={`Select ${counted(alerts.length, "alert")}`}
              checked={selected.length === alerts.length}
              onChange={({ target }) => setTicked(target.checked ? alerts : [])}
            />
          )}
        </div>
        <ProblemNotice problem={problem} onRetry={refresh} />
        {!items && !problem && <SkeletonRows rows={5} />}
        {items && !(hasQuiet && reviews.length === 0) && (
          <Card>
            {reviews.length === 0 ? (
              <NoReviews filtered={isFiltered} onClear={() => setQuery(null)} />
            ) : (
              <ul aria-label="Reviews" className="divide-y">
                {reviews.map((review) => (
                  <InboxRow
                    key={review.id}
                    review={review}
                    href={withQuery(`/reviews/${review.id}`, filter)}
                    group={{
                      size: sizes.get(review.group ?? "") ?? 0,
                      href: withQuery("/reviews", { group: review.group }),
                    }}
                    selected={selected.includes(review.id)}
                    onSelect={alerts.includes(review.id) ? () => toggle(review.id) : undefined}
                  />
                ))}
              </ul>
            )}
          </Card>
        )}
        <ShowMore pages={pages} total={tally?.count} atLeast={tally?.more} />
        {hasQuiet && <QuietGroup {...quiet} />}
        {reviews.length > 0 && (
          <p className="flex items-center gap-1.5 text-xs text-faint max-sm:hidden">
            <Kbd>j</Kbd> <Kbd>k</Kbd> <span className="mr-2">move</span> <Kbd>Enter</Kbd>{" "}
            <span className="mr-2">open</span>
            {alerts.length > 0 && (
              <>
                <Kbd>x</Kbd> select an alert
              </>
            )}
          </p>
        )}
      </div>
      {selected.length > 0 && (
        <AcknowledgeBar
          ids={selected}
          onClear={() => setTicked([])}
          onChanged={() => Promise.all([refresh(), refreshAll()])}
        />
      )}
    </Page>
  );
}
