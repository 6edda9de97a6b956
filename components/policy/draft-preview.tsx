import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import { mayPass } from "@/lib/client/failure";
import { ownerOfLog } from "@/lib/client/log-owner";
import type { PolicyPreview, PolicyQuestion, PolicyScenario } from "@/lib/contract/schema/policy-preview";
import { counted } from "@/lib/contract/words";
import { api } from "../api";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";
import { useSettled } from "../use-settled";

function Question({ question: { about, now, draft, changed } }: { question: PolicyQuestion }): ReactNode {
  return (
    <li
      className={clsx(
        "flex flex-wrap justify-between gap-x-4 gap-y-0.5 px-4 py-1.5 wrap-anywhere",
        changed && "bg-accent-soft",
      )}
    >
      <span className="min-w-0 flex-1 basis-56">{about}</span>
      <span className="flex flex-wrap items-center gap-x-1.5 self-start">
        {changed && (
          <>
            <del className="text-muted">{now.text}</del>
            <ArrowRight role="img" aria-label="becomes" className="size-3.5 text-muted" />
          </>
        )}
        <span className={clsx(draft.needsPerson ? "text-warn" : !changed && "text-muted", changed && "font-medium")}>
          {draft.text}
        </span>
      </span>
    </li>
  );
}

function Scenario({ scenario: { kind, title, questions, omitted } }: { scenario: PolicyScenario }): ReactNode {
  return (
    <div className="py-2.5">
      <h3 className="px-4 pb-1 text-xs font-medium wrap-anywhere text-faint">{title}</h3>
      <ul aria-label={title}>
        {questions.map((question, index) => (
          <Question key={`${kind} ${index}`} question={question} />
        ))}
      </ul>
      {omitted > 0 && <p className="px-4 pt-1 text-xs text-muted">And {counted(omitted, "other")}.</p>}
    </div>
  );
}

function summaryOf(
  { changes, policyVersion, liveBranches, branchesTried, conversations }: PolicyPreview,
  edited: boolean,
): string {
  const all = counted(liveBranches, "live branch", "live branches");
  const ofFleet = conversations && `${conversations.tried} of ${counted(conversations.all, "conversation")}`;
  const branches = ofFleet ?? (branchesTried < liveBranches ? `the newest ${branchesTried} of ${all}` : all);
  if (!edited) return `Version ${policyVersion}, tried on ${branches}.`;
  return `${changes > 0 ? counted(changes, "decision changes", "decisions change") : "No decision changes"} for ${branches}.`;
}

/** `policy` is the draft's text, or null while it is not a valid policy. */
type Props = { logId: string; version: number; policy: string | null; edited: boolean };

export function DraftPreview({ logId, version, policy, edited }: Props): ReactNode {
  const settled = useSettled(policy);
  const { root, params } = ownerOfLog(logId);
  const { data, error, mutate, isLoading } = useSWR(
    settled && ["policy preview", logId, settled, version],
    ([, , text]: [string, string, string, number]) =>
      api.call(`POST /${root}/{id}/policy/preview`, { params, body: JSON.parse(text) }),
    { keepPreviousData: true, shouldRetryOnError: mayPass },
  );
  const waiting = isLoading || settled !== policy;
  const summary = !policy ? "Finish the draft to see what it would decide." : data && summaryOf(data, edited);
  return (
    <Section
      title={edited ? "What the draft would decide" : "What it decides"}
      description={<span role="status">{summary}</span>}
    >
      <ProblemNotice problem={error} onRetry={mutate} />
      {policy && !data && !error && <SkeletonRows />}
      {policy && data && !error && (
        <Card aria-busy={waiting} className="divide-y">
          {data.scenarios.length === 0 && (
            <EmptyState title="Nothing to decide yet">
              Once a live branch owes a promise, or two of them disagree, you see here what the policy makes of it.
            </EmptyState>
          )}
          {data.scenarios.map((scenario, index) => (
            <Scenario key={index} scenario={scenario} />
          ))}
        </Card>
      )}
    </Section>
  );
}
