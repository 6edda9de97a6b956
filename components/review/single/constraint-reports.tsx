"use client";

import type { ReactNode } from "react";
import type { Identity } from "@/lib/contract/schema/policy";
import { Card } from "../../ui/card";
import { ChoiceGroup, Radio } from "../../ui/choice";
import { Input } from "../../ui/field";
import { Section } from "../../ui/page";

export type Report = { constraint: string; wording: string; result: "upheld" | "violated"; evidence: string };

const RESULTS = [
  [undefined, "Nothing to report"],
  ["upheld", "Upheld"],
  ["violated", "Violated"],
] as const;

type Props = {
  constraints: NonNullable<Identity["constraints"]>;
  reports: Report[];
  onChange: (reports: Report[]) => void;
};

export function ConstraintReports({ constraints, reports, onChange }: Props): ReactNode {
  if (constraints.length === 0) return null;
  return (
    <Section
      title="Constraints"
      description="How each fared in this session. With nothing to report, its last result stands."
    >
      <Card className="divide-y">
        {constraints.map(({ id, text }) => {
          const report = reports.find(({ constraint }) => constraint === id);
          const others = reports.filter((other) => other !== report);
          return (
            <div key={id} className="flex flex-col gap-2 px-4 py-3">
              <ChoiceGroup legend={text} className="flex flex-wrap gap-x-5">
                {RESULTS.map(([result, label]) => (
                  <Radio
                    key={label}
                    name={`constraint:${id}`}
                    label={label}
                    checked={report?.result === result}
                    onChange={() =>
                      onChange(
                        result
                          ? [...others, { constraint: id, wording: text, evidence: "", ...report, result }]
                          : others,
                      )
                    }
                  />
                ))}
              </ChoiceGroup>
              {report && (
                <Input
                  aria-label={`Evidence for ${text}`}
                  placeholder="Evidence (optional)"
                  value={report.evidence}
                  onChange={({ target }) => onChange([...others, { ...report, evidence: target.value }])}
                />
              )}
            </div>
          );
        })}
      </Card>
    </Section>
  );
}
