"use client";

import { type ReactNode, useState } from "react";
import { LinkButton } from "../../ui/button";
import { Card } from "../../ui/card";
import { Checkbox } from "../../ui/choice";
import { EmptyState } from "../../ui/empty-state";
import { Input } from "../../ui/field";
import { OperationIcon } from "../../ui/operation-icon";
import { Page } from "../../ui/page";
import { ProblemNotice } from "../../ui/problem-notice";
import { RelativeTime } from "../../ui/relative-time";
import { SkeletonRows } from "../../ui/skeleton";
import { LiveHeader } from "../form/form-layout";
import { explorerLink, formLink } from "../links";
import { useLiveBranches } from "../live-branches";

const LONG_LIST = 8;
const MOST_LISTED = 50;

/** Asks which branches to merge, when the address names fewer than two. */
export function ParentPicker({ lineageId, first }: { lineageId: string; first: string | undefined }): ReactNode {
  const { branches, problem } = useLiveBranches(lineageId, first);
  const [ticked, setTicked] = useState(first ? [first] : []);
  const [search, setSearch] = useState("");
  const chosen = ticked.filter((id) => branches?.some((branch) => branch.id === id));
  const listed =
    branches?.filter(({ id, name }) => id === first || name.toLowerCase().includes(search.toLowerCase())) ?? [];

  return (
    <Page narrow>
      <LiveHeader
        lineageId={lineageId}
        parentId={first}
        title="Merge branches"
        description="Choose two or more live branches."
      />
      <ProblemNotice problem={problem} />
      {!branches && !problem && <SkeletonRows />}
      {branches && branches.length < 2 && (
        <EmptyState
          icon={<OperationIcon operation="merge" />}
          title="There is nothing to merge with"
          actions={<LinkButton href={explorerLink(lineageId, first)}>Back to the explorer</LinkButton>}
        >
          A merge needs two live branches. Fork or delegate to make another.
        </EmptyState>
      )}
      {branches && branches.length >= 2 && (
        <>
          {branches.length > LONG_LIST && (
            <Input
              type="search"
              aria-label="Filter by name"
              placeholder="Filter by name"
              value={search}
              onChange={({ target }) => setSearch(target.value)}
            />
          )}
          <Card className="divide-y">
            {listed.slice(0, MOST_LISTED).map(({ id, name, role, createdAt }) => (
              <Checkbox
                key={id}
                className="px-4 py-3"
                label={<span className="font-medium">{name}</span>}
                hint={
                  <>
                    {role && `Role ${role} · `}Started <RelativeTime at={createdAt} />
                  </>
                }
                checked={chosen.includes(id)}
                onChange={({ target }) =>
                  setTicked(target.checked ? [...chosen, id] : chosen.filter((other) => other !== id))
                }
              />
            ))}
            {listed.length > MOST_LISTED && (
              <p className="px-4 py-3 text-muted">Filter to find the other {listed.length - MOST_LISTED}.</p>
            )}
          </Card>
          <LinkButton
            variant="primary"
            className="self-end"
            href={formLink(lineageId, "merge", chosen)}
            disabledReason={chosen.length < 2 && "Choose at least two branches."}
          >
            Continue
          </LinkButton>
        </>
      )}
    </Page>
  );
}
