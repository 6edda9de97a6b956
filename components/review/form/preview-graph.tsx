import clsx from "clsx";
import type { ReactNode } from "react";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { counted } from "@/lib/contract/words";
import { Badge } from "../../ui/badge";
import { OperationIcon } from "../../ui/operation-icon";
import { StatusBadge } from "../../ui/status-badge";
import { capitalise } from "../../words";
import type { Party } from "./party";
import { MOST_DRAWN } from "./use-manifests";

/** One row of the graph: the rail that runs past it, and the elbow that joins its node to the rail. */
function Joined(props: {
  colour: string;
  role: "parent" | "child";
  first: boolean;
  last: boolean;
  dashed: boolean;
  children: ReactNode;
}): ReactNode {
  const { colour, role, first, last, dashed, children } = props;
  const line = "absolute left-1 w-4 border-l-[1.5px]";
  return (
    <li className="relative pt-2 pl-5">
      {(role === "parent" ? !first : !last) && (
        <span aria-hidden className={clsx(line, "inset-y-0 border-line-strong")} />
      )}
      <span
        aria-hidden
        style={{ borderColor: colour }}
        className={clsx(
          line,
          role === "parent"
            ? "top-6.5 bottom-0 rounded-tl-lg border-t-[1.5px]"
            : "top-0 h-7 rounded-bl-lg border-b-[1.5px]",
          dashed && "border-dashed",
        )}
      />
      {children}
    </li>
  );
}

type Props = {
  parents: Party[];
  successors: { party: Party; manifest: Manifest }[];
  /** The successors exist, so they are drawn solid and not as ghosts. */
  real: boolean;
  describe: (manifest: Manifest) => ReactNode;
};

/** The parents, and beneath them each successor with what it will hold. */
export function PreviewGraph({ parents, successors, real, describe }: Props): ReactNode {
  const shown = successors.slice(0, MOST_DRAWN);
  const operation = shown[0]?.manifest.operation;
  return (
    <div className="-mt-2">
      <ul aria-label="Parents">
        {parents.map(({ id, name, colour }, index) => (
          <Joined key={id} role="parent" colour={colour} first={index === 0} last={false} dashed={false}>
            <p
              style={{ borderColor: colour }}
              className="w-fit max-w-full truncate rounded-lg border bg-surface px-3 py-2 font-medium"
            >
              {name}
            </p>
          </Joined>
        ))}
      </ul>
      {operation && (
        <p className="ml-1 flex items-center gap-1.5 border-l-[1.5px] border-line-strong pt-2 pl-4 text-xs text-muted">
          <OperationIcon operation={operation} size={14} />
          {capitalise(operation)}
        </p>
      )}
      <ul aria-label="Successors">
        {shown.map(({ party, manifest }, index) => (
          <Joined
            key={party.id}
            role="child"
            colour={party.colour}
            first={false}
            last={index === shown.length - 1}
            dashed={!real}
          >
            <article
              aria-label={party.name}
              style={{ borderColor: party.colour }}
              className={clsx(
                "flex flex-col gap-2.5 rounded-lg border bg-surface px-3 pt-2 pb-3",
                !real && "border-dashed",
              )}
            >
              <div className="flex flex-wrap items-center gap-x-2">
                <h3 className="min-w-0 font-medium wrap-anywhere">{party.name}</h3>
                {manifest.role && manifest.role !== party.name && <Badge>{manifest.role}</Badge>}
                {manifest.status !== "active" && <StatusBadge status={manifest.status} />}
              </div>
              {describe(manifest)}
            </article>
          </Joined>
        ))}
      </ul>
      {successors.length > shown.length && (
        <p className="mt-2 pl-5 text-muted">
          and {counted(successors.length - shown.length, "more child", "more children")}
        </p>
      )}
    </div>
  );
}
