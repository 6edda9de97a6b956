"use client";

import { Play } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import { counted } from "@/lib/contract/words";
import { DRILL_NAMES, type DrillResult } from "@/lib/drills/schema";
import { api } from "../api";
import { useRoleNeeded } from "../caller";
import { readPolicy } from "../policy/policy-text";
import { Button } from "../ui/button";
import { CodeBlock } from "../ui/code-block";
import { Notice } from "../ui/notice";
import { Page, PageHeader, Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { useAction } from "../use-action";
import { DrillCard } from "./drill-card";
import { EarlierDrills } from "./earlier-drills";
import { type Choice, NO_RULES, PolicyChoice } from "./policy-choice";

type Run = { policy: string; results: DrillResult[] };

/** State that outlives a visit to a drill's graph, and no reload. */
function useKept<Value>(name: string): [Value | undefined, (value: Value) => void] {
  const { data, mutate } = useSWR<Value>(["drills", name], null);
  return [data, (value) => void mutate(value, { revalidate: false })];
}

function Verdict({ run, stale }: { run: Run; stale: boolean }): ReactNode {
  const failed = run.results.filter(({ passed }) => !passed).length;
  return (
    <Notice
      tone={failed > 0 ? "danger" : "ok"}
      title={failed > 0 ? `${counted(failed, "drill")} failed` : "Every drill passed"}
    >
      {stale && "That was under another policy. Run them again to try this one."}
    </Notice>
  );
}

export function Drills(): ReactNode {
  const [choice = NO_RULES, setChoice] = useKept<Choice>("policy");
  const [latest, setLatest] = useKept<Run>("run");
  const { run, busy, problem } = useAction();
  const notOperator = useRoleNeeded("operator", "run drills");
  const checked = readPolicy(choice.text);

  async function runAll(): Promise<void> {
    if (!checked.ok) return;
    setLatest({
      policy: choice.text,
      results: await api.call("POST /drills", { body: { policy: checked.value } }),
    });
  }

  return (
    <Page>
      <PageHeader
        title="Drills"
        description="Ways in which a copied or restored agent goes wrong, played against the real gate and a stand-in payment counter. They run in scratch lineages, apart from your work."
      />
      <PolicyChoice choice={choice} onChange={setChoice}>
        <Button
          variant="primary"
          busy={busy}
          disabledReason={notOperator ?? (!checked.ok && checked.message)}
          onClick={() => run(runAll)}
        >
          {!busy && <Play aria-hidden />} Run the drills
        </Button>
      </PolicyChoice>
      <ProblemNotice problem={problem} />
      {latest && !busy && <Verdict run={latest} stale={latest.policy !== choice.text} />}
      <div className="flex flex-col gap-3">
        {DRILL_NAMES.map((drill) => (
          <DrillCard
            key={drill}
            drill={drill}
            result={busy ? undefined : latest?.results.find((result) => result.drill === drill)}
            running={busy}
          />
        ))}
      </div>
      <EarlierDrills key={latest?.results[0]?.lineageId} />
      <Section title="From a terminal" description="The command exits with 1 if a drill fails.">
        <CodeBlock label="the command" code="stemma drill --policy policy.json" />
      </Section>
    </Page>
  );
}
