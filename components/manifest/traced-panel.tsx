import type { ReactNode } from "react";
import { useExplorer } from "../explorer/explorer-context";
import { CommitmentActions } from "../review/commitment-actions";
import { CorrectionMenu } from "../review/correction-menu";
import { EffectActions } from "../review/effect-actions";
import { PromiseBadge } from "../ui/status-badge";
import { ActFacts } from "./acts";
import { CommitmentTags, PromiseLine } from "./ledgers";
import { PanelHeader, PanelSection } from "./panel-parts";
import { StorySteps, useStory } from "./story";

/** What is traced: the thing itself, and its path. */
export function TracedPanel({ about }: { about: string }): ReactNode {
  const { lineage, view } = useExplorer();
  const question = { about, scope: view.scope };
  const { data: story, error } = useStory(question);
  const { commitment, effect } = (!error && story) || {};
  const isNow = view.asOf === null;
  return (
    <>
      <PanelHeader title={error ? "What is traced" : (effect?.target ?? story?.title ?? "…")}>
        <div className="space-y-1.5 text-xs wrap-anywhere text-muted">
          {commitment && (
            <>
              <PromiseLine commitment={commitment} />
              <div className="flex items-center gap-1">
                <PromiseBadge status={commitment.status} />
                {commitment.status === "active" && <CommitmentTags commitment={commitment} then={!isNow} />}
                <span className="ml-auto">
                  {isNow && <CommitmentActions commitment={commitment} lineageId={lineage.id} />}
                </span>
              </div>
            </>
          )}
          {effect && <ActFacts effect={effect} />}
          {effect && isNow && (
            <div className="flex gap-1">
              <EffectActions effect={effect} />
              <CorrectionMenu effect={effect} />
            </div>
          )}
        </div>
      </PanelHeader>
      <PanelSection title="Its path">
        <StorySteps {...question} />
      </PanelSection>
    </>
  );
}
