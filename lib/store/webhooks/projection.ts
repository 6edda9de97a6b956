import { insertRows } from "../ledger/tables";
import type { Projection } from "../projection";

/** Nobody needs to hear of a rehearsal. */
const SILENT_SOURCES = ["demo", "drill"];

/** Fills the outbox in the write's own transaction, so that a review and its message exist together or not at all. */
export const webhookProjection: Projection = {
  async update({ tx, reader, events, replayed }) {
    if (replayed) return;
    const opened = new Set<string>();
    for (const event of events) {
      if (event.type === "review.opened") opened.add(event.data.id);
      if (event.type === "review.closed") opened.delete(event.data.id);
    }
    if (opened.size === 0 || !process.env.STEMMA_WEBHOOK_URL) return;
    if (SILENT_SOURCES.includes(reader.lineage?.source ?? "")) return;

    const dueAt = new Date().toISOString();
    await insertRows(
      tx,
      "WebhookMessage",
      [...opened].map((reviewId) => ({ reviewId, attempts: 0, dueAt })),
    );
  },

  // A rebuild remakes what the log adds up to. What is still to be sent is not part of that.
  clear: async () => {},
};
