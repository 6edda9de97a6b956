import type { ReactNode } from "react";
import type { Plan } from "@/lib/contract/schema/plan";
import { Holding, May, Owes } from "../form/holdings";
import type { Party } from "../form/party";
import { PreviewGraph } from "../form/preview-graph";

type Props = { plan: Plan; parent: Party; parties: Party[]; real: boolean };

export function ForkPreview({ plan, parent, parties, real }: Props): ReactNode {
  const open = new Set(plan.findings.map(({ sides }) => sides[0]?.commitment?.id));
  const ofService =
    plan.children[0]?.commitments.filter(({ id, holding }) => holding === "service" && !open.has(id)) ?? [];
  const undecided = plan.duties.filter(({ commitment }) => open.has(commitment.id));
  const successors = plan.children.flatMap((manifest) => {
    const party = parties.find(({ id }) => id === manifest.id);
    return party ? [{ party, manifest }] : [];
  });
  return (
    <>
      <PreviewGraph
        parents={[parent]}
        successors={successors}
        real={real}
        describe={(manifest) => (
          <>
            <Owes
              manifest={manifest}
              commitments={manifest.commitments.filter(({ id, holding }) => holding !== "service" && !open.has(id))}
            />
            <May manifest={manifest} />
          </>
        )}
      />
      {undecided.length > 0 && (
        <div className="ml-5 rounded-lg bg-warn-soft px-3 py-2.5">
          <Holding title="No owner yet" items={undecided} empty="" row={({ commitment }) => commitment.terms} />
        </div>
      )}
      {ofService.length > 0 && (
        <div className="ml-5 rounded-lg border bg-surface px-3 py-2.5">
          <Holding title="The service owes" items={ofService} empty="" row={({ terms }) => terms} />
        </div>
      )}
    </>
  );
}
