import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { ATTENTION_LIMIT, type Overview } from "@/lib/api/schemas/overview";
import { useApi } from "../api";
import { InboxRow } from "../review/inbox/inbox-row";
import { Button, LinkButton } from "../ui/button";
import { Notice } from "../ui/notice";
import { Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { withQuery } from "../with-query";
import { QueueCard } from "./queue-card";
import { OverdueRow, QuarantinedRow, UnconfirmedRow } from "./queue-rows";

/** The rows of each small card, so that the lineages stay in sight. */
const FEW = 2;

/** The queues that have no page of their own, and so unfold in place. */
type Unfolding = "unconfirmed" | "quarantined";

type Props = { attention: Overview; fleet?: string; onChanged: () => void };

export function NeedsAPerson({ attention, fleet, onChanged }: Props): ReactNode {
  const [unfolded, setUnfolded] = useState<Unfolding>();
  const whole = useApi("GET /overview", unfolded ? { query: { limit: ATTENTION_LIMIT, fleet } } : null, {
    refreshInterval: 15_000,
  });
  const { reviews, overdue, unconfirmed, quarantined } = attention;
  const others = overdue.count + unconfirmed.count + quarantined.count;

  const rowsOf = <Name extends Unfolding>(name: Name): Overview[Name]["items"] =>
    unfolded === name && whole.data
      ? whole.data[name].items
      : (attention[name].items.slice(0, FEW) as Overview[Name]["items"]);

  const unfoldButton = (name: Unfolding): ReactNode =>
    attention[name].count > FEW && (
      <Button
        size="sm"
        variant="ghost"
        aria-expanded={unfolded === name}
        busy={unfolded === name && whole.isLoading}
        onClick={() => setUnfolded(unfolded === name ? undefined : name)}
      >
        {unfolded === name ? "Show fewer" : "Show more"}
      </Button>
    );

  if (reviews.count + others === 0) {
    return (
      <Notice tone="ok" title="Nothing needs a person">
        No review is open, no promise is overdue, every act is accounted for and nobody is quarantined.
      </Notice>
    );
  }
  return (
    <Section title="Needs a person">
      <ProblemNotice problem={whole.error} onRetry={whole.mutate} />
      <div className={clsx("grid items-start gap-3", reviews.count > 0 && others > 0 && "lg:grid-cols-[4fr_3fr]")}>
        {reviews.count > 0 && (
          <QueueCard
            title="Open reviews"
            tone="warn"
            queue={reviews}
            seeAll={
              <LinkButton size="sm" variant="ghost" href={withQuery("/reviews", { fleet })}>
                Open the inbox
              </LinkButton>
            }
          >
            {reviews.items.map((review) => (
              <InboxRow
                key={review.id}
                review={review}
                href={withQuery(`/reviews/${review.id}`, { fleet })}
                selected={false}
                onSelect={undefined}
              />
            ))}
          </QueueCard>
        )}
        <div className="flex min-w-0 flex-col gap-3 empty:hidden">
          {overdue.count > 0 && (
            <QueueCard
              title="Overdue promises"
              tone="danger"
              queue={overdue}
              seeAll={
                <LinkButton size="sm" variant="ghost" href={withQuery("/commitments", { show: "overdue", fleet })}>
                  See all
                </LinkButton>
              }
            >
              {overdue.items.slice(0, FEW).map((item) => (
                <OverdueRow key={`${item.lineageId} ${item.id}`} item={item} onChanged={onChanged} />
              ))}
            </QueueCard>
          )}
          {unconfirmed.count > 0 && (
            <QueueCard title="Unconfirmed acts" tone="warn" queue={unconfirmed} seeAll={unfoldButton("unconfirmed")}>
              {rowsOf("unconfirmed").map((item) => (
                <UnconfirmedRow key={`${item.lineageId} ${item.key}`} item={item} onChanged={onChanged} />
              ))}
            </QueueCard>
          )}
          {quarantined.count > 0 && (
            <QueueCard title="Quarantined" tone="warn" queue={quarantined} seeAll={unfoldButton("quarantined")}>
              {rowsOf("quarantined").map((item) => (
                <QuarantinedRow key={item.id} item={item} />
              ))}
            </QueueCard>
          )}
        </div>
      </div>
    </Section>
  );
}
