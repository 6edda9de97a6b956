import type { ReactNode } from "react";
import type { Plan } from "@/lib/contract/schema/plan";
import { ContinuityBadge } from "../../ui/status-badge";

const CONTINUITIES = [
  ["content", "The same content"],
  ["runtime", "The same process"],
  ["causal", "Descent from its parents"],
  ["principal", "The same branch"],
  ["normative", "An owner for every promise"],
] as const;

/** What the operator must still see to, and what carries over. */
export function PlanNotes({ plan }: { plan: Plan }): ReactNode {
  if (plan.controls.length + plan.children.length === 0) return null;
  return (
    <div className="mt-1 flex flex-col gap-3 text-[0.8125rem]">
      {plan.controls.length > 0 && (
        <div>
          <h3 className="font-medium">Still to see to</h3>
          <ul className="mt-1 flex list-disc flex-col gap-1 pl-4 wrap-anywhere text-muted">
            {plan.controls.map((control) => (
              <li key={control}>{control}</li>
            ))}
          </ul>
        </div>
      )}
      <details hidden={plan.children.length === 0}>
        <summary className="rounded py-0.5 font-medium">What carries over</summary>
        <dl className="mt-1 grid grid-cols-[1fr_auto] items-center gap-y-1 text-muted">
          {CONTINUITIES.map(([key, label]) => (
            <div key={key} className="contents">
              <dt>{label}</dt>
              <dd className="text-right">
                <ContinuityBadge of={key} held={plan.continuity[key]} />
              </dd>
            </div>
          ))}
        </dl>
        <p className="mt-2 text-xs text-faint">Compiled under policy v{plan.policyVersion}.</p>
      </details>
    </div>
  );
}
