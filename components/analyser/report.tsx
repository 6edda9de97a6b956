import { type ReactNode, useMemo } from "react";
import { analyse } from "@/lib/contract/analyser/analyse";
import type { Transition } from "@/lib/contract/analyser/schema";
import { counted } from "@/lib/contract/words";
import { transitionDiagram } from "@/lib/exporters/transition-diagram";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { MermaidDiagram } from "../ui/mermaid-diagram";
import { Notice } from "../ui/notice";
import { capitalise, listOf } from "../words";

const FINDINGS_SHOWN = 100;

export function Report({ transition }: { transition: Transition }): ReactNode {
  const analysis = useMemo(() => analyse(transition), [transition]);
  const { verdict, findings, warnings, inheritedCommitments } = analysis;
  const controls = analysis.controls.filter((control) => !warnings.includes(control));
  const facts = [
    ["Inherited promises", listOf(inheritedCommitments, 12) || "None"],
    ["Operational continuity", capitalise(analysis.operationalContinuity)],
    ["Phenomenal continuity", capitalise(analysis.phenomenalContinuity)],
    ...(controls.length > 0 ? [["Still to see to", controls.join(" ")]] : []),
  ];
  return (
    <Card className="flex flex-col gap-4 p-4">
      <Notice tone={findings.length + warnings.length > 0 ? "warn" : "ok"} title={capitalise(verdict.toLowerCase())}>
        {findings.length > 0
          ? `${counted(findings.length, "finding needs", "findings need")} a person.`
          : warnings.length > 0
            ? "Nothing that was checked blocks it, but not everything could be checked."
            : "The document shows nothing lost and nothing undecided."}
      </Notice>
      {warnings.length > 0 && (
        <div>
          <h3 className="font-medium">Not checked, or not understood</h3>
          <ul aria-label="Warnings" className="mt-1 flex list-disc flex-col gap-1 pl-4 wrap-anywhere">
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </div>
      )}
      {findings.length > 0 && (
        <ul aria-label="Findings" className="flex flex-col gap-3">
          {findings.slice(0, FINDINGS_SHOWN).map(({ code, ref, message }) => (
            <li key={`${code} ${ref}`}>
              <Badge mono>{code}</Badge>
              <p className="mt-1 wrap-anywhere">{message}</p>
            </li>
          ))}
          {findings.length > FINDINGS_SHOWN && (
            <li className="text-muted">
              And {counted(findings.length - FINDINGS_SHOWN, "other")}. The command lists them all.
            </li>
          )}
        </ul>
      )}
      <MermaidDiagram source={transitionDiagram(transition, analysis)} className="border-y py-4" />
      <dl className="grid gap-x-4 gap-y-1.5 sm:grid-cols-[auto_minmax(0,1fr)]">
        {facts.map(([name, value]) => (
          <div key={name} className="col-span-full grid grid-cols-subgrid">
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
