"use client";

import { Handshake, Printer } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { api } from "@/components/api";
import { CsvLink } from "@/components/csv-link";
import { statementLink } from "@/components/fleet/links";
import { useFleet } from "@/components/fleet/use-fleet";
import { ShowMore } from "@/components/show-more";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeader } from "@/components/ui/page";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Table, Th } from "@/components/ui/table";
import { usePages } from "@/components/use-pages";
import { listOf, totalInWords } from "@/components/words";
import type { Activity } from "@/lib/api/schemas/fleet-views";
import { paidBy } from "@/lib/contract/acts/totals";
import { showAmount, sumsOf } from "@/lib/contract/amounts";
import { groupBy } from "@/lib/contract/lists";
import { counted } from "@/lib/contract/words";
import { exactTime, StatementRow } from "./statement-row";

const QUERY = { creditor: parseAsString, fleet: parseAsString };
const HEADINGS = ["When (UTC)", "What", "In", "Amount", "Status"];

/** Actions are summed apart, since a charge and a refund are both amounts. */
function Sums({ items }: { items: Activity[] }): ReactNode {
  const acts = items.filter((item) => item.kind === "effect").filter(({ status }) => status !== "absent");
  const promises = items.filter((item) => item.kind === "commitment");
  const owed = promises.filter(({ status }) => status === "active").length;
  const figures = [
    ...groupBy(acts, ({ action, status }) => `${action} ${status === "confirmed" ? "confirmed" : "in doubt"}`),
  ].map(([label, alike]) => {
    const sums = sumsOf(alike.flatMap((act) => paidBy(act) ?? [])).map(showAmount);
    const without = alike.filter(({ amount }) => !amount).length;
    const counts = `${counted(alike.length, "act")}${without > 0 ? `, ${without} without an amount` : ""}`;
    return sums.length > 0
      ? { label, figure: listOf(sums), note: counts }
      : { label, figure: counted(alike.length, "act"), note: "" };
  });
  const broken = promises.filter(({ status }) => status === "violated").length;
  const ofPromises = {
    label: "Still owed",
    figure: `${owed} of ${counted(promises.length, "promise")}`,
    note: broken > 0 ? `${broken} broken` : "",
  };

  return (
    <dl aria-label="In sum" className="flex flex-wrap gap-x-10 gap-y-3 wrap-anywhere">
      {[...figures, ofPromises].map(({ label, figure, note }) => (
        <div key={label}>
          <dt className="text-xs text-muted">{label}</dt>
          <dd className="text-xl font-semibold tracking-tight tabular-nums">{figure}</dd>
          {note && <dd className="text-xs text-muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

function StatementOf({ creditor, fleet }: { creditor: string; fleet: string | null }): ReactNode {
  const [readAt, setReadAt] = useState<Date>();
  const query = { creditor, fleet };
  const pages = usePages(
    "GET /statement",
    { query: { ...query, limit: 500, total: true } },
    { keepPreviousData: false, onSuccess: () => setReadAt(new Date()) },
  );
  const { items, problem, refresh, showMore } = pages;
  const fleetName = useFleet(fleet).data?.name ?? fleet;

  return (
    <Page>
      <PageHeader
        title={`Statement for ${creditor}`}
        description={
          <>
            Every promise to them and every act for them, in {fleetName ? `the fleet ${fleetName}` : "every lineage"},
            oldest first.
            {readAt && ` As of ${exactTime.format(readAt)} UTC.`}
          </>
        }
        actions={
          <div className="flex flex-wrap gap-2 print:hidden">
            {fleet && (
              <LinkButton variant="ghost" href={statementLink(creditor)}>
                In every lineage
              </LinkButton>
            )}
            <CsvLink href={api.address("GET /statement", { query: { ...query, format: "csv" } })} />
            <Button onClick={() => window.print()}>
              <Printer aria-hidden /> Print
            </Button>
          </div>
        }
      />
      <ProblemNotice problem={problem} onRetry={refresh} />
      {!items && !problem && <SkeletonRows rows={5} />}
      {items?.length === 0 && (
        <EmptyState
          icon={<Handshake />}
          title="Nothing is on record for them"
          actions={<LinkButton href="/commitments?show=all">Find a creditor</LinkButton>}
        >
          The name must match letter for letter.
        </EmptyState>
      )}
      {items && items.length > 0 && (
        <>
          {showMore ? (
            <Notice
              tone="warn"
              title={`These are the first ${items.length} of ${totalInWords(pages.firstPage?.total ?? 0)} entries`}
            >
              Show the rest to get the sums, or take the CSV, which has them all.
            </Notice>
          ) : (
            <Sums items={items} />
          )}
          <Card className="print:border-0 print:shadow-none">
            <Table label="Statement" stacked={HEADINGS} className="[&_td]:align-top">
              <thead>
                <tr>
                  {HEADINGS.map((heading) => (
                    <Th key={heading} className={heading === "Amount" ? "text-right" : undefined}>
                      {heading}
                    </Th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {items.map((item) => (
                  <StatementRow
                    key={`${item.lineageId} ${item.kind} ${item.kind === "effect" ? item.key : item.id}`}
                    item={item}
                    creditor={creditor}
                  />
                ))}
              </tbody>
            </Table>
          </Card>
        </>
      )}
      <div className="print:hidden">
        <ShowMore pages={pages} total={pages.firstPage?.total} />
      </div>
    </Page>
  );
}

export function Statement(): ReactNode {
  const [{ creditor, fleet }] = useQueryStates(QUERY);
  if (creditor) return <StatementOf creditor={creditor} fleet={fleet} />;
  return (
    <Page>
      <PageHeader title="Statement" />
      <EmptyState
        icon={<Handshake />}
        title="Whose statement?"
        actions={<LinkButton href="/commitments?show=all">Find a creditor</LinkButton>}
      >
        Choose Statement beside a creditor’s name.
      </EmptyState>
    </Page>
  );
}
