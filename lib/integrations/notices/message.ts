import { z } from "zod";
import type { NoticeMessage } from "@/lib/api/schemas/connect";
import { type Caller, SYSTEM } from "@/lib/contract/caller";
import { first } from "@/lib/contract/lists";
import { isRefusal } from "@/lib/contract/refusal";
import { reviewSummarySchema } from "@/lib/contract/schema/reviews";
import { findCommitment } from "@/lib/contract/state/lookup";
import { NOTICE_TYPES } from "@/lib/notice-settings";
import { read } from "@/lib/service/access";
import { showCommitments } from "@/lib/service/commitment-list";
import { listRefusals } from "@/lib/service/refusals";
import { getReview } from "@/lib/service/reviews";
import type { Notice } from "@/lib/store/notices/outbox";

const READER: Caller = { role: "viewer", actor: SYSTEM };

type Link = (path: string, query?: Record<string, string>) => string;

async function aboutReview(
  type: `review.${"opened" | "decided" | "overdue"}`,
  id: string,
  link: Link,
): Promise<NoticeMessage | null> {
  const summary = reviewSummarySchema.parse(await getReview(READER, id));
  const { status, openedAt, dueAt, decision } = summary;
  const timestamp = {
    "review.opened": openedAt,
    "review.decided": decision?.at,
    "review.overdue": status === "open" && dueAt,
  }[type];
  return timestamp ? { type, timestamp, data: { ...summary, url: link(`/reviews/${encodeURIComponent(id)}`) } } : null;
}

function aboutCommitment({ lineageId, key }: Notice, link: Link): Promise<NoticeMessage | null> {
  return read(READER, lineageId, async (reader) => {
    const row = await reader.ask((facts) => findCommitment(facts, key, "id"));
    if (row.status !== "active" || !row.dueAt) return null;
    const listed = first(await showCommitments(reader.tx, [{ lineageId, row }], new Date().toISOString()));
    const url = link("/commitments", { show: "overdue", q: row.creditor });
    return { type: "commitment.overdue", timestamp: row.dueAt, data: { ...listed, url } };
  });
}

async function aboutRefusal({ lineageId: lineage, key }: Notice, link: Link): Promise<NoticeMessage | null> {
  const [kept] = (await listRefusals(READER, { lineage, id: key, limit: 1, order: "asc" })).items;
  return kept
    ? { type: "effect.refused", timestamp: kept.firstAt, data: { ...kept, url: link("/stopped", { lineage }) } }
    : null;
}

/** Read afresh for each attempt, so that text that has been erased is not sent. Null if there is nothing to say any more. */
export async function messageFor(notice: Notice, siteUrl: string): Promise<NoticeMessage | null> {
  const link: Link = (path, query) => new URL(query ? `${path}?${new URLSearchParams(query)}` : path, siteUrl).href;
  const type = z.enum(NOTICE_TYPES).parse(notice.type);
  try {
    if (type === "commitment.overdue") return await aboutCommitment(notice, link);
    return await (type === "effect.refused" ? aboutRefusal(notice, link) : aboutReview(type, notice.key, link));
  } catch (error) {
    if (isRefusal(error) && error.code === "not-found") return null;
    throw error;
  }
}
