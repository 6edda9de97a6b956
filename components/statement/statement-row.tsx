import Link from "next/link";
import type { ReactNode } from "react";
import { explorerLink } from "@/components/review/links";
import { PromiseBadge, StatusBadge } from "@/components/ui/status-badge";
import { Td } from "@/components/ui/table";
import { subjectOf } from "@/components/words";
import type { Activity } from "@/lib/api/schemas/fleet-views";
import { showAmount } from "@/lib/contract/amounts";
import { clipped, showValue } from "@/lib/contract/words";

export const exactTime = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });

function Notes({ children }: { children: (string | false | null | undefined)[] }): ReactNode {
  return children.filter(Boolean).map((note, index) => (
    <p key={index} className="text-xs/5 text-muted">
      {note}
    </p>
  ));
}

/** It uses no relative time and no hover, since it is read on paper too. */
export function StatementRow({ item, creditor }: { item: Activity; creditor: string }): ReactNode {
  const { lineageId, lineageName, incarnationId, cause, status } = item;
  const isAct = item.kind === "effect";
  const ended = `${cause.because} (${cause.by.name}, ${exactTime.format(new Date(cause.at))})`;
  return (
    <tr className="break-inside-avoid">
      <Td className="whitespace-nowrap text-muted tabular-nums print:whitespace-normal">
        {exactTime.format(new Date(isAct ? item.occurredAt : item.createdAt))}
      </Td>
      <Td className="w-1/2 wrap-anywhere">
        {isAct ? (
          <>
            <p className="font-medium">
              <span className="font-mono text-[0.8125rem]">{item.action}</span> on {item.target}
            </p>
            <Notes>
              {item.summary}
              {item.for !== null && item.for !== creditor && `Paid to ${item.for}, to keep a promise to ${creditor}`}
              {item.approval && `Approved by ${item.approval.by.name}, ${exactTime.format(new Date(item.approval.at))}`}
              {item.receipt !== null && `Receipt: ${clipped(showValue(item.receipt), 500)}`}
              {item.otherAttempts.length > 0 &&
                `Receipts came for ${item.otherAttempts.length + 1} attempts. The sum counts each.`}
              {item.compensates && `Reverses the act ${item.compensates}`}
              {status === "absent" && ended}
            </Notes>
          </>
        ) : (
          <>
            <p className="font-medium">Promised: {item.terms}</p>
            <Notes>
              {subjectOf(item) && `About ${item.subject}`}
              {item.dueAt && `Due ${exactTime.format(new Date(item.dueAt))}`}
              {status !== "active" && ended}
            </Notes>
          </>
        )}
      </Td>
      <Td className="wrap-anywhere sm:min-w-32 print:min-w-28">
        <Link
          prefetch={false}
          href={explorerLink(lineageId, incarnationId)}
          className="link print:text-ink print:no-underline"
        >
          {lineageName}
        </Link>
      </Td>
      <Td className="font-medium whitespace-nowrap tabular-nums sm:text-right">
        {isAct &&
          item.amount &&
          (status === "absent" ? <s className="text-muted">{showAmount(item.amount)}</s> : showAmount(item.amount))}
      </Td>
      <Td>
        {isAct ? (
          <StatusBadge status={item.status} label={status === "absent" ? "Did not happen" : undefined} />
        ) : (
          <PromiseBadge status={item.status} />
        )}
      </Td>
    </tr>
  );
}
