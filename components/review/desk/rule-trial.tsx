"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import useSWR from "swr";
import { api } from "@/components/api";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/page";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { SkeletonRows } from "@/components/ui/skeleton";
import { StatusBadge } from "@/components/ui/status-badge";
import { useSettled } from "@/components/use-settled";
import type { RuleTrial } from "@/lib/api/schemas/desk";
import { mayPass } from "@/lib/client/failure";
import { showAmount } from "@/lib/contract/amounts";
import type { PolicyChange } from "@/lib/contract/schema/policy";
import { counted } from "@/lib/contract/words";

function Verdict({ review, asDecided }: RuleTrial["items"][number]): ReactNode {
  if (asDecided === null) return <StatusBadge status={review.status} />;
  return asDecided ? (
    <StatusBadge status="approved" label="As decided" />
  ) : (
    <StatusBadge status="contested" label="Decided otherwise" />
  );
}

/** The open and past reviews that a change would have settled. `from` is the review that it was made from. */
export function RuleTrialList({ from, change }: { from: string; change: PolicyChange | null }): ReactNode {
  const asked = useSettled(change && JSON.stringify(change));
  const { data, error, mutate, isLoading } = useSWR(
    asked && ["rule trial", from, asked],
    ([, , text]: [string, string, string]) =>
      api.call("POST /reviews/{id}/rule/preview", { params: { id: from }, body: JSON.parse(text) }),
    { keepPreviousData: true, shouldRetryOnError: mayPass },
  );
  if (!change) return null;
  const otherwise = data?.items.filter(({ asDecided }) => asDecided === false).length ?? 0;
  const summary =
    data &&
    `${data.items.length} of ${data.more ? "the latest " : ""}${counted(data.tried, "review")} of this kind would not have needed a person.` +
      (otherwise > 0 ? ` A person decided ${otherwise} of them otherwise.` : "");

  return (
    <Section title="Had it been in force" description={<span role="status">{summary}</span>}>
      <ProblemNotice problem={error} onRetry={mutate} />
      {!data && !error && <SkeletonRows />}
      {data && data.items.length > 0 && (
        <Card aria-busy={isLoading}>
          <ul aria-label="Reviews that it would have settled" className="max-h-72 divide-y overflow-y-auto">
            {data.items.map((item) => (
              <li key={item.review.id} className="flex items-center justify-between gap-3 px-4 py-2">
                <p className="min-w-0 wrap-anywhere">
                  <Link prefetch={false} href={`/reviews/${item.review.id}`} className="link">
                    {item.review.lineageName}
                  </Link>{" "}
                  <span className="text-muted">
                    · {item.review.title}
                    {item.review.stakes.amount && ` · ${showAmount(item.review.stakes.amount)}`}
                  </span>
                </p>
                <Verdict {...item} />
              </li>
            ))}
          </ul>
        </Card>
      )}
      <p className="text-xs text-faint">A rule decides what is asked from then on. Reviews that are open stay open.</p>
    </Section>
  );
}
