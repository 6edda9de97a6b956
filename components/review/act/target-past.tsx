import Link from "next/link";
import type { ReactNode } from "react";
import { Mention } from "@/components/fleet/mention";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { StatusBadge } from "@/components/ui/status-badge";
import { showAmount } from "@/lib/contract/amounts";
import { isErased } from "@/lib/contract/events/redact";
import type { Effect } from "@/lib/contract/schema/manifest";
import type { ActInReview } from "@/lib/contract/schema/reviews";
import { clipped } from "@/lib/contract/words";
import { explorerLink } from "../links";

type Entry = Pick<Effect, "action" | "amount"> & {
  key: string;
  at: string;
  href: string;
  where: string;
  badge: ReactNode;
  note?: string;
};

/** What else has been done, rejected or asked for on an act's target, newest first. */
export function TargetPast({ act: { target, done, denied, asked, more } }: { act: ActInReview }): ReactNode {
  if (isErased(target)) return null;
  const entries: Entry[] = [
    ...done.map(({ key, action, amount, occurredAt, status, summary, lineageId, lineageName, incarnationId }) => ({
      key: `${lineageId} ${key}`,
      action,
      amount,
      at: occurredAt,
      href: explorerLink(lineageId, incarnationId),
      where: lineageName,
      badge: <StatusBadge status={status} />,
      note: summary ?? undefined,
    })),
    ...denied.map(({ id, action, amount, at, by, reason, lineageName }) => ({
      key: id,
      action,
      amount,
      at,
      href: `/reviews/${id}`,
      where: lineageName,
      badge: <StatusBadge status="rejected" />,
      note: `${by.name}: ${reason}`,
    })),
    ...asked.map(({ id, action, amount, at, status, lineageName }) => ({
      key: id,
      action,
      amount,
      at,
      href: `/reviews/${id}`,
      where: lineageName,
      badge: <StatusBadge status={status} label={status === "open" ? "Also waiting" : undefined} />,
      note: status === "approved" ? "not yet carried out" : undefined,
    })),
  ].sort((a, b) => b.at.localeCompare(a.at));

  return (
    <Section
      title={`Also on ${clipped(target, 80)}`}
      description={entries.length === 0 && "Nothing else has been done, rejected or asked for on it."}
    >
      {entries.length > 0 && (
        <Card>
          <ul aria-label="The target’s past" className="divide-y">
            {entries.map(({ key, action, amount, at, href, where, badge, note }) => (
              <li key={key} className="flex items-start justify-between gap-3 px-4 py-2.5">
                <div className="min-w-0 wrap-anywhere">
                  <p>
                    <span className="font-mono text-[0.8125rem]">{action}</span>{" "}
                    {amount && <span className="font-medium tabular-nums">{showAmount(amount)}</span>}
                  </p>
                  <p className="text-xs/5 text-muted">
                    <Link prefetch={false} href={href} className="link">
                      {where}
                    </Link>{" "}
                    · <RelativeTime at={at} />
                    {note && ` · ${note}`}
                  </p>
                </div>
                {badge}
              </li>
            ))}
          </ul>
        </Card>
      )}
      {more && (
        <p className="text-muted">
          These are the latest. There is more on <Mention text={target} />.
        </p>
      )}
    </Section>
  );
}
