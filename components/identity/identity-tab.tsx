"use client";

import { Fingerprint } from "lucide-react";
import type { ReactNode } from "react";
import { ownerOfLog } from "@/lib/client/log-owner";
import type { IdentityVersion } from "@/lib/contract/schema/versions";
import { useRoleNeeded, useCaller } from "../caller";
import { GovernedByFleet } from "../fleet/membership";
import { useList } from "../settings/use-list";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";
import { useDraft } from "../use-draft";
import { ComplianceGrid } from "./compliance-grid";
import { IdentityEditor, type IdentityDraft, draftFrom } from "./identity-editor";
import { IdentityVersions } from "./identity-versions";

export function IdentityTab({ logId, governedBy }: { logId: string; governedBy?: string | null }): ReactNode {
  const { root, params } = ownerOfLog(logId);
  const { data: versions, error, mutate } = useList(`GET /${root}/{id}/identity`, { params });
  const {
    draft: kept,
    edit,
    startOver,
  } = useDraft<{ draft: IdentityDraft | null }>(`identity:${logId}`, () => ({ draft: null }));
  const { draft } = kept;
  const { actor } = useCaller();
  const notAllowed = useRoleNeeded("admin", "write an identity");

  if (!versions && error)
    return <ProblemNotice problem={error} title="The identity could not be read" onRetry={mutate} />;
  if (!versions) return <SkeletonRows />;
  const latest = versions.at(-1);
  const begin = (from?: IdentityVersion): void => edit({ draft: draftFrom(from, latest, actor.name) });

  const compliance = latest && root === "lineages" && <ComplianceGrid lineageId={logId} identity={latest} />;
  if (governedBy)
    return (
      <div className="flex min-w-0 flex-col gap-4">
        <GovernedByFleet fleetId={governedBy} what="identity" />
        {compliance}
      </div>
    );
  if (!latest && !draft) {
    const write = (
      <Button variant="primary" disabledReason={notAllowed} onClick={() => begin()}>
        Write the identity
      </Button>
    );
    return (
      <EmptyState icon={<Fingerprint />} title="This agent has no identity yet" actions={write}>
        An identity is its standing instructions. Stemma gives them to every session word for word, and no agent can
        change them.
      </EmptyState>
    );
  }

  return (
    <div className="flex min-w-0 flex-col gap-4">
      {draft ? (
        <IdentityEditor
          logId={logId}
          draft={draft}
          onEdit={(change) => edit({ draft: { ...draft, ...change } })}
          from={versions.find(({ version }) => version === draft.from)}
          latest={latest}
          onClose={startOver}
        />
      ) : (
        latest && <IdentityVersions versions={versions} latest={latest} onEdit={begin} />
      )}
      {compliance}
    </div>
  );
}
