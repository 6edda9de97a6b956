import { ArrowUpRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { tipPath } from "@/lib/layout/edge-style";
import { boxOf, type Direction, pathThrough, routeOf } from "@/lib/layout/geometry";
import { linkInWords } from "../explorer/link-words";
import { explorerLink } from "../review/links";
import type { Stub } from "./link-places";

type Props = { stub: Stub; direction: Direction };

/** A dashed edge, and a card that leads to the lineage at its other end. */
export function LinkStub({ stub, direction }: Props): ReactNode {
  const { link, anchor } = stub;
  const [from, to] = link.side === "child" ? [stub, anchor] : [anchor, stub];
  const points = routeOf({ from, to, route: "lane", kind: link.type }, direction);
  const end = points.at(-1);
  const { x, y, width, height } = boxOf(stub, direction);
  const words = `${linkInWords(link)}${link.inferred ? " (inferred)" : ""}`;
  return (
    <>
      <svg aria-hidden className="pointer-events-none absolute overflow-visible text-muted">
        <path d={pathThrough(points)} fill="none" stroke="currentColor" strokeWidth={1.5} strokeDasharray="6 4" />
        {end && <path d={tipPath("arrow", end, direction)} fill="currentColor" />}
      </svg>
      <Link
        href={explorerLink(link.otherLineageId, link.otherIncarnationId)}
        prefetch={false}
        title={`${words} ${link.otherLineageName}, which is another lineage`}
        style={{ left: x, top: y, width, height }}
        className="pointer-events-auto absolute flex items-center gap-2 rounded-lg border border-dashed border-control bg-sunken px-2 outline-offset-4 hover:bg-hover"
        // The canvas would take it for a click on nothing, and clear the selection.
        onClick={(event) => event.stopPropagation()}
      >
        <ArrowUpRight aria-hidden className="size-7 shrink-0 p-1.5 text-muted" />
        <span className="min-w-0 flex-1">
          <span className="block truncate text-[11px]/4 text-muted">{words}</span>{" "}
          <span className="line-clamp-2 text-xs/3.5 font-medium wrap-anywhere">{link.otherLineageName}</span>
        </span>
      </Link>
    </>
  );
}
