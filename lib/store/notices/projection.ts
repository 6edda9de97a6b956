import type { Change } from "@/lib/contract/state/facts";
import { netChanges } from "../ledger/rows";
import type { Projection } from "../projection";
import { type News, queueNotices } from "./outbox";

function newsIn(change: Change): News[] {
  const { key } = change;
  if (change.kind === "commitment") {
    const { status, dueAt } = change.after;
    return status === "active" && dueAt && change.before?.status !== "active"
      ? [{ type: "commitment.overdue", key, dueAt }]
      : [];
  }
  if (change.kind !== "review") return [];
  const { status, dueAt } = change.after;
  if (change.before)
    return change.before.status === "open" && status !== "open" ? [{ type: "review.decided", key }] : [];
  if (status !== "open") return [];
  return [{ type: "review.opened", key }, ...(dueAt ? [{ type: "review.overdue" as const, key, dueAt }] : [])];
}

export const noticeProjection: Projection = {
  async update({ tx, reader: { lineage }, changes, replayed }) {
    const watched = changes.filter(({ kind }) => kind === "review" || kind === "commitment");
    if (lineage && !replayed) await queueNotices(tx, lineage, netChanges(watched).flatMap(newsIn));
  },

  // A rebuild remakes what the log adds up to. What is still to be sent is not part of that.
  clear: async () => {},
};
