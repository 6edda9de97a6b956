import type { ReactNode } from "react";
import type { StemmaError } from "@/lib/client/errors";
import { LinkButton } from "../ui/button";
import { Page, PageHeader } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { Skeleton, SkeletonRows } from "../ui/skeleton";

type Props = { problem: StemmaError | undefined; onRetry: () => void; back: { href: string; label: string } };

/** Stands in for a form until what it needs has arrived, or says why it has not. */
export function LoadingForm({ problem, onRetry, back }: Props): ReactNode {
  if (!problem) {
    return (
      <Page>
        <Skeleton className="mt-6 h-9 w-72 max-w-full" />
        <SkeletonRows rows={5} />
      </Page>
    );
  }
  return (
    <Page narrow>
      <PageHeader title="This cannot be opened" />
      <ProblemNotice problem={problem} onRetry={onRetry} />
      <LinkButton href={back.href} className="self-start">
        {back.label}
      </LinkButton>
    </Page>
  );
}
