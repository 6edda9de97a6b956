import Link from "next/link";
import type { ReactNode } from "react";
import type { Lineage } from "@/lib/api/schemas/lineage";
import { counted } from "@/lib/contract/words";
import { LineageThumbnail } from "../graph/lineage-thumbnail";
import { explorerLink } from "../review/links";
import { Badge } from "../ui/badge";
import { RelativeTime } from "../ui/relative-time";
import { sourceName } from "./source-name";

const LABELS_SHOWN = 3;

export function Figure({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col-reverse whitespace-nowrap">
      <dt className="text-xs text-faint">{name}</dt>
      <dd className="tabular-nums">{children}</dd>
    </div>
  );
}

export function LineageRow({ lineage, onLabel }: { lineage: Lineage; onLabel: (label: string) => void }): ReactNode {
  const { id, seq, name, source, observed, dutiesRecorded, lastActivityAt, counts } = lineage;
  const labels = Object.entries(lineage.labels).map(([key, value]) => `${key}:${value}`);
  return (
    <li className="relative flex flex-wrap items-center gap-x-5 gap-y-3 p-3 pr-4 -outline-offset-2 outline-accent first:rounded-t-lg last:rounded-b-lg hover:bg-sunken has-[a:focus-visible]:outline-2">
      <LineageThumbnail
        lineageId={id}
        seq={seq}
        className="h-16 w-full shrink-0 rounded-md border bg-sunken p-1 sm:w-46"
      />
      <div className="min-w-0 flex-1 basis-56">
        <Link
          href={explorerLink(id)}
          prefetch={false}
          className="line-clamp-2 font-medium wrap-anywhere outline-none after:absolute after:inset-0"
        >
          {name}
        </Link>
        <div className="mt-0.5 flex flex-wrap items-center gap-x-3 text-xs/6 text-muted">
          <span>
            {observed && "Observed in "}
            {sourceName(source)} · {counted(counts.incarnations, "incarnation")}
          </span>
          {counts.openReviews > 0 && <Badge tone="warn">{counted(counts.openReviews, "open review")}</Badge>}
          {labels.slice(0, LABELS_SHOWN).map((label) => (
            <button
              key={label}
              type="button"
              title={`Show lineages labelled ${label}`}
              className="relative -mx-1 max-w-72 truncate rounded px-1 font-mono text-faint hover:bg-hover hover:text-ink"
              onClick={() => onLabel(label)}
            >
              {label}
            </button>
          ))}
        </div>
      </div>
      <dl className="grid w-full grid-cols-3 gap-4 sm:w-84">
        <Figure name={lineage.quiet ? "Quiet branches" : "Live branches"}>
          {counts.liveBranches.toLocaleString("en-GB")}
        </Figure>
        <Figure name="Open promises">
          {dutiesRecorded ? (
            counts.openCommitments.toLocaleString("en-GB")
          ) : (
            <span className="text-muted">Not recorded</span>
          )}
        </Figure>
        <Figure name="Last activity">
          <RelativeTime at={lastActivityAt} />
        </Figure>
      </dl>
    </li>
  );
}
