import { database } from "../database";

export type OutboxMessage = { reviewId: string; attempts: number };

export async function dueMessages(now: string, take: number): Promise<OutboxMessage[]> {
  const { webhookMessage } = await database();
  const select = { reviewId: true, attempts: true };
  return webhookMessage.findMany({ where: { dueAt: { lte: now } }, orderBy: { dueAt: "asc" }, select, take });
}

/** Takes a message for its next attempt. Of several servers one succeeds. If it dies, the message is due at `until`. */
export async function claimMessage(message: OutboxMessage, until: string): Promise<OutboxMessage | null> {
  const { webhookMessage } = await database();
  const attempts = message.attempts + 1;
  const { count } = await webhookMessage.updateMany({ where: message, data: { attempts, dueAt: until } });
  return count === 1 ? { ...message, attempts } : null;
}

export async function postponeMessage(claimed: OutboxMessage, dueAt: string, failure: string): Promise<void> {
  await (await database()).webhookMessage.updateMany({ where: claimed, data: { dueAt, failure } });
}

export async function removeMessage({ reviewId }: OutboxMessage): Promise<void> {
  await (await database()).webhookMessage.deleteMany({ where: { reviewId } });
}

export async function outboxState(): Promise<{ waiting: number; failure: string | null }> {
  const { webhookMessage } = await database();
  const failed = await webhookMessage.findFirst({ where: { failure: { not: null } }, orderBy: { dueAt: "asc" } });
  return { waiting: await webhookMessage.count(), failure: failed?.failure ?? null };
}
