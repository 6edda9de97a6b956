import type { ReactNode } from "react";
import type { ListedCommitment, ListedEffect, Quarantine } from "@/lib/api/schemas/overview";
import { showAmount } from "@/lib/contract/amounts";
import { clipped, counted } from "@/lib/contract/words";
import { CommitmentActions } from "../review/commitment-actions";
import { EffectActions } from "../review/effect-actions";
import { explorerLink } from "../review/links";
import { RelativeTime } from "../ui/relative-time";
import { QueueRow } from "./queue-card";

type Props<Item> = { item: Item; onChanged: () => void };

export function OverdueRow({ item, onChanged }: Props<ListedCommitment>): ReactNode {
  const { terms, creditor, dueAt, lineageId, lineageName, owedBy } = item;
  return (
    <QueueRow
      title={terms}
      href={explorerLink(lineageId, owedBy[0]?.incarnationId)}
      action={<CommitmentActions commitment={item} lineageId={lineageId} onChanged={onChanged} />}
    >
      {lineageName} · to {creditor} · due {dueAt && <RelativeTime at={dueAt} />}
    </QueueRow>
  );
}

export function UnconfirmedRow({ item, onChanged }: Props<ListedEffect>): ReactNode {
  const { action, target, lineageId, lineageName, incarnationId, occurredAt, inFlight, doubt } = item;
  return (
    <QueueRow
      title={`${action} on ${target}${item.amount ? `, ${showAmount(item.amount)}` : ""}`}
      href={explorerLink(lineageId, incarnationId)}
      action={<EffectActions effect={item} onChanged={onChanged} />}
    >
      {lineageName} · begun <RelativeTime at={occurredAt} />
      {doubt ? ` · ended with “${clipped(doubt, 80)}”` : inFlight && " · may still be under way"}
    </QueueRow>
  );
}

export function QuarantinedRow({ item }: { item: Quarantine }): ReactNode {
  const { id, name, lineageId, lineageName, reviewId, awaiting } = item;
  return (
    <QueueRow title={name} href={reviewId ? `/reviews/${reviewId}` : explorerLink(lineageId, id)}>
      {lineageName} · waits for {reviewId ? "a reviewer to approve its fork" : counted(awaiting.length, "check")}
    </QueueRow>
  );
}
