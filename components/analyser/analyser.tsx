"use client";

import { ScanSearch } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { transitionSchema } from "@/lib/contract/analyser/schema";
import { checkText } from "@/lib/importers/reading/checked-document";
import { JsonInput, showJson } from "../json-input";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { Notice } from "../ui/notice";
import { useSettled } from "../use-settled";
import { EXAMPLES } from "./examples";
import { Report } from "./report";

const SHAPE = `{
  "operation": "fork",
  "parents": [{ "commitments": [{ "id": "c1" }] }],
  "children": [{ "principal": "a" }, { "principal": "b" }],
  "policy": { "forkCommitments": "shared" }
}`;

export function Analyser(): ReactNode {
  const [text, setText] = useState("");
  const settled = useSettled(text);
  const checked = useMemo(
    () => (settled.trim() ? checkText(settled, transitionSchema, "The document") : null),
    [settled],
  );

  return (
    <div className="flex flex-col gap-4">
      <div role="group" aria-label="Examples" className="flex flex-wrap items-center gap-2">
        <span className="mr-1 text-muted">Examples</span>
        {EXAMPLES.map(({ name, transition }) => (
          <Button
            key={name}
            size="sm"
            aria-pressed={text === showJson(transition)}
            className="aria-pressed:border-accent aria-pressed:bg-accent-soft"
            onClick={() => setText(showJson(transition))}
          >
            {name}
          </Button>
        ))}
      </div>
      <div className="grid items-start gap-6 lg:grid-cols-2">
        <JsonInput label="Document" rows={22} placeholder={SHAPE} value={text} onChange={setText} />
        <section aria-labelledby="report" className="flex min-w-0 flex-col gap-1.5">
          <h2 id="report" className="text-[0.8125rem] font-medium">
            Report
          </h2>
          {!checked && (
            <Card>
              <EmptyState icon={<ScanSearch />} title="Nothing to analyse yet">
                Pick an example, or paste or drop a document. The report follows as you type.
              </EmptyState>
            </Card>
          )}
          {checked?.ok === false && (
            <Notice tone="danger" title="It cannot be analysed">
              {checked.message}
            </Notice>
          )}
          {checked?.ok && <Report transition={checked.value} />}
        </section>
      </div>
    </div>
  );
}
