import { clippedInTheMiddle } from "@/lib/contract/words";
import { captionOf, remarksOn, titleOf } from "@/lib/layout/captions";
import type { GraphNode } from "@/lib/layout/graph";
import type { Item } from "@/lib/layout/scene";
import { withTimes } from "@/lib/layout/timing";
import clsx from "clsx";
import { CircleHelp, Flag, Handshake, MailX, UnfoldHorizontal } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { branchColour } from "../ui/branch-colour";
import { OperationIcon } from "../ui/operation-icon";

export type CardState = { item: Item; selected: boolean; tabStop: boolean };

const CARD = "relative flex size-full items-center gap-2 rounded-lg border px-2 text-left outline-offset-4";
const TILE = "grid size-7 shrink-0 place-items-center rounded-md [&_svg]:size-4";
const LIVE = "border-(--branch) bg-[color-mix(in_srgb,var(--branch)_6%,var(--raised))] shadow-card";
const TINT = "bg-[color-mix(in_srgb,var(--branch)_13%,transparent)] text-(--branch)";

/** A longer name gets two lines of smaller type. */
const ONE_LINE = 18;
const TWO_LINES = 36;

const FACES = {
  active: [LIVE, "bg-(--branch) text-surface"],
  quarantined: ["border-warn bg-warn-soft shadow-card", "bg-warn text-surface"],
  passive: ["border-dashed border-control bg-raised", TINT],
  quiet: [LIVE, TINT],
  superseded: ["border-line-strong bg-raised", TINT],
  retired: ["border-line-strong bg-raised", TINT],
  fold: ["border-line-strong bg-raised shadow-[3px_3px_0_-1px_var(--raised),3px_3px_0_var(--line-strong)]", TINT],
  ghost: ["border-[1.5px] border-dashed border-warn bg-warn-soft", "text-warn"],
};

/** One node of the graph. Clicks and keys are handled where they bubble to, by `data-key`. */
export function ItemCard({ item, selected, tabStop }: CardState): ReactNode {
  const node = item.kind === "incarnation" ? item.node : null;
  const [face, tile] = FACES[(node?.quiet ? "quiet" : node?.status) ?? (item.kind === "ghost" ? "ghost" : "fold")];
  const title = titleOf(item);
  const details = node ? [node.operation, node.quiet ? "quiet" : node.status, ...remarksOn(node)] : [captionOf(item)];
  if (item.kind === "ghost") details.push(item.ghost.title);

  return (
    <button
      type="button"
      data-key={item.key}
      data-lit={item.lit}
      tabIndex={tabStop ? 0 : -1}
      aria-pressed={node ? selected : undefined}
      aria-label={[title, ...details].join(", ")}
      title={`${title}\n${details.join(", ")}`}
      style={{ "--branch": branchColour(item.colour) } as CSSProperties}
      className={clsx(
        CARD,
        item.lit ? face : "border-line bg-sunken text-faint",
        selected ? "ring-2 ring-accent ring-offset-2 ring-offset-sunken" : "hover:border-control",
      )}
    >
      <span aria-hidden className={clsx(TILE, item.lit && tile)}>
        {node ? <OperationIcon operation={node.operation} /> : item.kind === "ghost" ? <Flag /> : <UnfoldHorizontal />}
      </span>
      <span className="min-w-0 flex-1">
        <span
          className={clsx(
            title.length > ONE_LINE ? "line-clamp-2 text-xs/3.5 wrap-anywhere" : "block truncate text-sm/4.5",
            item.lit && "font-medium",
          )}
        >
          {title.endsWith("…") ? title : clippedInTheMiddle(title, TWO_LINES)}
        </span>
        <span className={clsx("block truncate text-[11px]/4", item.lit && "text-muted")}>
          {node ? withTimes(captionOf(item), node) : captionOf(item)}
        </span>
      </span>
      {node && item.lit && <Marks node={node} />}
    </button>
  );
}

const MARK = "flex h-4.5 items-center gap-0.5 rounded-full border px-1.5 text-[11px] font-medium [&_svg]:size-3";
const DOUBT = "border-warn bg-warn-soft text-warn";

/** Counts and warnings, on the card's top edge so that they take no room from the name. */
function Marks({ node }: { node: GraphNode }): ReactNode {
  return (
    <span aria-hidden className="absolute inset-x-1.5 -top-3 flex justify-end gap-1 tabular-nums">
      {node.inferred && (
        <span className={clsx(MARK, "mr-auto border-dashed border-control bg-raised text-muted")}>inferred</span>
      )}
      {node.missedPreamble && (
        <span className={clsx(MARK, DOUBT)}>
          <MailX />
        </span>
      )}
      {node.doubts > 0 && (
        <span className={clsx(MARK, DOUBT)}>
          <CircleHelp /> {node.doubts}
        </span>
      )}
      {node.duties > 0 && (
        <span className={clsx(MARK, "border-(--branch) bg-raised text-(--branch)")}>
          <Handshake /> {node.duties}
        </span>
      )}
    </span>
  );
}
