import type { Comparison } from "@/lib/api/schemas/story";
import { distinctNames } from "@/lib/contract/names";
import clsx from "clsx";
import type { ReactNode } from "react";
import { useApi } from "../api";
import { useRoleNeeded } from "../caller";
import { useExplorer } from "../explorer/explorer-context";
import { IncarnationLink, IncarnationLinks } from "../explorer/incarnation-link";
import { formLink } from "../review/links";
import { isLive } from "../review/live-branches";
import { Button, LinkButton } from "../ui/button";
import { OperationIcon } from "../ui/operation-icon";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";
import { ActList } from "./acts";
import { differences } from "./differences";
import { PanelHeader, PanelSection } from "./panel-parts";

/** Several incarnations: the way to merge them and, for two, how they differ. */
export function SelectionPanel({ ids }: { ids: string[] }): ReactNode {
  const { lineage, view, setPicking } = useExplorer();
  const notOperator = useRoleNeeded("operator", "merge");
  const [a, b, third] = ids;
  const input = a && b && !third ? { params: { id: lineage.id }, query: { a, b, asOf: view.asOf } } : null;
  const { data, error, mutate } = useApi("GET /lineages/{id}/comparison", input);
  const isTooEarly = view.asOf !== null && error?.code === "not-found";
  const ended = data?.sides.find((side) => !isLive(side));

  return (
    <>
      <PanelHeader title={third ? `${ids.length} incarnations` : "Comparison"}>
        <p className="text-xs text-muted">
          <IncarnationLinks ids={ids} most={20} />
          {data && (
            <>
              , against their common ancestor <IncarnationLink id={data.ancestor.id} name={data.ancestor.name} />
            </>
          )}
          .
        </p>
        <div className="flex gap-2 pt-1">
          <LinkButton
            size="sm"
            variant="primary"
            href={formLink(lineage.id, "merge", ids)}
            disabledReason={
              notOperator ??
              (view.asOf !== null
                ? "Move the slider back to now."
                : ended && `Only live incarnations merge, and ${ended.name} is ${ended.status}.`)
            }
          >
            <OperationIcon operation="merge" /> Merge these
          </LinkButton>
          <Button size="sm" onClick={() => setPicking(true)}>
            Add another
          </Button>
        </div>
        {isTooEarly ? (
          <p className="text-muted">
            One of them began after event {view.asOf}. Move the slider to the right to compare them.
          </p>
        ) : (
          <ProblemNotice problem={error} onRetry={mutate} />
        )}
      </PanelHeader>
      {data ? (
        <>
          <Differences {...data} />
          {data.sides.map(({ id, name }) => (
            <ActList
              key={id}
              title={`Acts that only ${name} has`}
              none="None."
              of={id}
              which={{ without: id === a ? b : a }}
            />
          ))}
        </>
      ) : (
        input && !error && <SkeletonRows className="p-4" />
      )}
    </>
  );
}

function Differences({ ancestor, sides }: Comparison): ReactNode {
  const manifests = [ancestor, ...sides];
  const parts = differences(manifests);
  const names = ["When they parted", ...distinctNames(sides.map(({ name }) => name))];
  if (parts.length === 0)
    return (
      <p className="border-t p-4 text-muted">
        Neither differs from their ancestor in anything that it owes, prefers or may do.
      </p>
    );

  return parts.map(({ heading, rows }) => (
    <PanelSection key={heading} title={heading}>
      <ul className="space-y-3">
        {rows.map(({ key, title, values }) => (
          <li key={key}>
            <p className="line-clamp-3 font-medium">{title}</p>
            <dl className="mt-1 grid grid-cols-2 gap-x-3 gap-y-0.5 text-xs">
              {values.map((value, index) => (
                <div key={index} className="contents">
                  <dt className="wrap-anywhere text-muted">{names[index]}</dt>
                  <dd className={clsx(value === values[0] ? "text-muted" : "font-semibold text-accent")}>
                    {value}
                    {value !== values[0] && <span className="sr-only"> (changed)</span>}
                  </dd>
                </div>
              ))}
            </dl>
          </li>
        ))}
      </ul>
    </PanelSection>
  ));
}
