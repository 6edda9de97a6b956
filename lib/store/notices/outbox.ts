import { keyOf } from "@/lib/contract/digest";
import type { LineageRow } from "@/lib/contract/state/rows";
import { type ChannelName, CHANNELS, noticeSettings, type NoticeType } from "@/lib/notice-settings";
import { database } from "../database";
import type { Transaction } from "../drivers/driver";
import { insertRows } from "../ledger/tables";

export type Notice = { channel: string; id: string; type: string; lineageId: string; key: string; attempts: number };

/** `key` is that of the review, commitment or refusal. With `dueAt` it waits until then, and is dropped if it is moot. */
export type News = { type: NoticeType; key: string; dueAt?: string };

/** Nobody needs to hear of a rehearsal. */
const SILENT_SOURCES = ["demo", "drill"];

/** Receivers have known a review's opening by this id since the first release. */
const idOf = (lineageId: string, { type, key }: News): string =>
  type === "review.opened" ? key : keyOf(type, lineageId, key);

/** In the write's own transaction, so that a thing and its notice exist together or not at all. */
export async function queueNotices(tx: Transaction, lineage: LineageRow, news: readonly News[]): Promise<void> {
  if (news.length === 0 || SILENT_SOURCES.includes(lineage.source)) return;
  const settings = noticeSettings();
  const now = new Date().toISOString();
  const rows = CHANNELS.flatMap((channel) =>
    news
      .filter(({ type }) => settings[channel]?.types.includes(type))
      .map((one) => ({
        channel,
        id: idOf(lineage.id, one),
        lineageId: lineage.id,
        attempts: 0,
        ...one,
        dueAt: one.dueAt ?? now,
      })),
  );
  await insertRows(tx, "Notice", rows, ["channel", "id"]);
}

export async function dueNotices(channel: ChannelName, now: string, take: number): Promise<Notice[]> {
  const { notice } = await database();
  const omit = { dueAt: true, failure: true } as const;
  return notice.findMany({ where: { channel, dueAt: { lte: now } }, orderBy: { dueAt: "asc" }, omit, take });
}

/** Takes a notice for its next attempt. Of several servers one succeeds. If it dies, the notice is due at `until`. */
export async function claimNotice(due: Notice, until: string): Promise<Notice | null> {
  const attempts = due.attempts + 1;
  const { count } = await (await database()).notice.updateMany({ where: due, data: { attempts, dueAt: until } });
  return count === 1 ? { ...due, attempts } : null;
}

export async function postponeNotice(claimed: Notice, dueAt: string, failure: string): Promise<void> {
  await (await database()).notice.updateMany({ where: claimed, data: { dueAt, failure } });
}

export async function removeNotice({ channel, id }: Notice): Promise<void> {
  await (await database()).notice.deleteMany({ where: { channel, id } });
}

/** A notice whose time has not come yet is not waiting. */
export async function outboxState(channel: ChannelName): Promise<{ waiting: number; failure: string | null }> {
  const { notice } = await database();
  const failed = await notice.findFirst({ where: { channel, failure: { not: null } }, orderBy: { dueAt: "asc" } });
  const begun = [{ attempts: { gt: 0 } }, { dueAt: { lte: new Date().toISOString() } }];
  return { waiting: await notice.count({ where: { channel, OR: begun } }), failure: failed?.failure ?? null };
}
