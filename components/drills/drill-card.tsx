import { Check, Waypoints, X } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "@/lib/contract/words";
import { DRILLS, type DrillName, type DrillResult } from "@/lib/drills/schema";
import { explorerLink } from "../review/links";
import { Badge } from "../ui/badge";
import { LinkButton } from "../ui/button";
import { Card } from "../ui/card";
import { MermaidDiagram } from "../ui/mermaid-diagram";
import { StatusBadge } from "../ui/status-badge";
import { capitalise } from "../words";

function Outcome({ result: { checks, failure, payments, diagram } }: { result: DrillResult }): ReactNode {
  return (
    <div className="grid items-start gap-6 border-t p-4 xl:grid-cols-[16rem_minmax(0,1fr)]">
      <div className="flex flex-col gap-3">
        <ul aria-label="Checks" className="flex flex-col gap-2 [&_svg]:mt-0.5 [&_svg]:size-4 [&_svg]:shrink-0">
          {checks.map((check) => (
            <li key={check} className="flex gap-2">
              <Check role="img" aria-label="Held" className="text-ok" /> {capitalise(check)}.
            </li>
          ))}
          {failure && (
            <li className="flex gap-2 font-medium text-danger">
              <X role="img" aria-label="Failed" /> {capitalise(failure.message)}
            </li>
          )}
        </ul>
        <p className="text-muted">The counter made {counted(payments, "payment")}.</p>
      </div>
      <MermaidDiagram source={diagram} className="*:max-h-none!" />
    </div>
  );
}

type Props = { drill: DrillName; result: DrillResult | undefined; running: boolean };

export function DrillCard({ drill, result, running }: Props): ReactNode {
  const { title, injection, passesWhen } = DRILLS[drill];
  return (
    <Card role="region" aria-label={title}>
      <div className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3">
        <div className="min-w-0 flex-1 basis-72">
          <div className="flex items-center gap-2">
            <h2 className="font-semibold">{title}</h2>
            {result ? (
              <StatusBadge status={result.passed ? "passed" : "failed"} />
            ) : (
              <Badge>{running ? "Running" : "Not run"}</Badge>
            )}
          </div>
          <p className="mt-0.5">{injection}</p>
          {!result && <p className="text-muted">It passes when {passesWhen}</p>}
        </div>
        {result && (
          <LinkButton size="sm" prefetch={false} href={explorerLink(result.lineageId)}>
            <Waypoints aria-hidden /> See its graph
          </LinkButton>
        )}
      </div>
      {result && <Outcome result={result} />}
    </Card>
  );
}
