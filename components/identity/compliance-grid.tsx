"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import type { SessionCompliance } from "@/lib/api/schemas/connect";
import type { IdentityVersion } from "@/lib/contract/schema/versions";
import { useApi } from "../api";
import { explorerLink } from "../review/links";
import { Button } from "../ui/button";
import { Card, CardHeader } from "../ui/card";
import { ProblemNotice } from "../ui/problem-notice";
import { RelativeTime } from "../ui/relative-time";
import { SkeletonRows } from "../ui/skeleton";
import { Table, Td, Th } from "../ui/table";
import { PreambleCell, ResultCell } from "./compliance-cells";

const SESSIONS_A_PAGE = 6;
const ROW_HEAD = "sticky left-0 z-1 w-64 min-w-36 bg-surface py-2.5 pr-3 pl-4 font-normal wrap-anywhere";

type Props = { lineageId: string; identity: IdentityVersion };

export function ComplianceGrid({ lineageId, identity }: Props): ReactNode {
  const [cursors, setCursors] = useState<string[]>([]);
  const query = { order: "desc", limit: SESSIONS_A_PAGE, cursor: cursors.at(-1) } as const;
  const { data, error, isLoading, mutate } = useApi(
    "GET /lineages/{id}/compliance",
    { params: { id: lineageId }, query },
    { keepPreviousData: true },
  );
  const older = isLoading ? null : data?.next;

  return (
    <Card>
      <CardHeader
        title="Sessions"
        description="Newest first: what each was told, and what it reported when it handed off."
        actions={
          (older || cursors.length > 0) && (
            <>
              <Button
                size="sm"
                disabledReason={cursors.length === 0 && "These are the newest sessions."}
                onClick={() => setCursors(cursors.slice(0, -1))}
              >
                <ChevronLeft aria-hidden /> Newer
              </Button>
              <Button
                size="sm"
                disabledReason={data?.next === null && "These are the oldest sessions."}
                onClick={() => older && setCursors([...cursors, older])}
              >
                Older <ChevronRight aria-hidden />
              </Button>
            </>
          )
        }
      />
      <ProblemNotice problem={error} title="The sessions could not be read" onRetry={mutate} className="m-4" />
      {!data && !error && <SkeletonRows rows={3} className="p-4" />}
      {data && <Grid lineageId={lineageId} identity={identity} sessions={data.items} />}
      {data && identity.constraints.length === 0 && (
        <p className="border-t px-4 py-3 text-muted">Add constraints to the identity, and each gets a row here.</p>
      )}
    </Card>
  );
}

function Grid({ lineageId, identity, sessions }: Props & { sessions: SessionCompliance[] }): ReactNode {
  return (
    <div className="overflow-hidden rounded-b-lg">
      <Table label="Constraints by session">
        <thead>
          <tr>
            <Th className="sticky left-0 z-1 bg-surface">
              <span className="sr-only">Constraint</span>
            </Th>
            {sessions.map(({ id, name, createdAt }) => (
              <Th key={id}>
                <Link href={explorerLink(lineageId, id)} title={name} className="link block max-w-32 truncate py-1">
                  {name}
                </Link>
                <RelativeTime at={createdAt} className="font-normal" />
              </Th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row" className={ROW_HEAD}>
              <span className="font-medium">Preamble received</span>
            </th>
            {sessions.map((session) => (
              <Td key={session.id}>
                <PreambleCell session={session} />
              </Td>
            ))}
          </tr>
          {identity.constraints.map(({ id, text }) => (
            <tr key={id}>
              <th scope="row" className={ROW_HEAD}>
                <span title={text} className="line-clamp-3">
                  {text}
                </span>
              </th>
              {sessions.map((session) => (
                <Td key={session.id}>
                  <ResultCell found={session.results.find(({ constraint }) => constraint === id)} />
                </Td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}
