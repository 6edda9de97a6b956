import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Membership } from "@/components/fleet/membership";
import { counted } from "@/lib/contract/words";
import type { Report } from "@/lib/importers/run-import";
import { addedInWords, skippedOf } from "@/lib/importers/summary";
import { useApi } from "../api";
import { explorerLink } from "../review/links";
import { Button, LinkButton } from "../ui/button";
import { Card, CardHeader } from "../ui/card";
import { Notice } from "../ui/notice";
import { capitalise } from "../words";

const PAGE = 10;

export function ImportReport({ report }: { report: Report }): ReactNode {
  const { lineages, alerts, inferred, warnings } = report;
  const added = addedInWords(report);
  const skipped = skippedOf(report);
  return (
    <>
      {lineages.length === 0 ? (
        <Notice tone="warn" title="Nothing was imported">
          {warnings.length > 0
            ? "The warnings below say why."
            : "Choose the transcripts themselves, or the folder that holds them."}
        </Notice>
      ) : (
        <Notice
          tone={added ? "ok" : "info"}
          title={added ? `Added ${added}` : "Nothing new: all of this was imported before"}
          actions={
            alerts > 0 && (
              <LinkButton size="sm" href="/reviews?kind=alert">
                See {counted(alerts, "alert")}
              </LinkButton>
            )
          }
        >
          {inferred > 0 &&
            `Inferred ${counted(inferred, "link")} that the files do not state. The explorer marks each one.`}
        </Notice>
      )}
      <Listing title={counted(lineages.length, "lineage")} items={lineages} row={(id) => <LineageRow id={id} />} />
      <Listing
        title={counted(warnings.length, "warning")}
        items={warnings}
        row={({ file, line, message }) => (
          <div className="min-w-0 wrap-anywhere">
            <p className="font-mono text-xs text-muted">
              {file}
              {line !== null && `, line ${line}`}
            </p>
            <p>{message}</p>
          </div>
        )}
      />
      <Listing
        title="Skipped"
        items={skipped}
        row={({ what, count }) => (
          <>
            <span>{capitalise(what)}</span>
            <span className="text-muted tabular-nums">{count.toLocaleString("en-GB")}</span>
          </>
        )}
      />
    </>
  );
}

function Listing<Item>({
  title,
  items,
  row,
}: {
  title: string;
  items: Item[];
  row: (item: Item) => ReactNode;
}): ReactNode {
  const [shown, setShown] = useState(PAGE);
  if (items.length === 0) return null;
  return (
    <Card>
      <CardHeader title={title} />
      <ul aria-label={title} className="divide-y">
        {items.slice(0, shown).map((item, index) => (
          <li key={index} className="flex flex-wrap items-baseline justify-between gap-x-4 px-4 py-2.5">
            {row(item)}
          </li>
        ))}
      </ul>
      {items.length > shown && (
        <div className="border-t px-4 py-2.5">
          <Button size="sm" onClick={() => setShown(shown + 4 * PAGE)}>
            Show more
          </Button>
        </div>
      )}
    </Card>
  );
}

function LineageRow({ id }: { id: string }): ReactNode {
  const { data: lineage } = useApi("GET /lineages/{id}", { params: { id } });
  const { incarnations = 0, openCommitments = 0, openReviews = 0 } = lineage?.counts ?? {};
  const facts = [
    counted(incarnations, "incarnation"),
    openCommitments > 0 && counted(openCommitments, "open promise"),
    openReviews > 0 && counted(openReviews, "review"),
  ];
  return (
    <>
      <Link href={explorerLink(id)} className="link min-w-0 flex-1 basis-64 wrap-anywhere">
        {lineage?.name ?? id}
      </Link>
      {lineage && (
        <span className="flex flex-wrap items-baseline gap-x-3 text-muted">
          {facts.filter(Boolean).join(" · ")} <Membership lineage={lineage} />
        </span>
      )}
    </>
  );
}
