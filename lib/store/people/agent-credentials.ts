import type { Transaction } from "../database";

type Holder = { lineageId: string; incarnationId: string };

export async function hasUsedCredential(tx: Transaction, holder: Holder): Promise<boolean> {
  return (await tx.credential.findFirst({ where: { ...holder, usedAt: { not: null } } })) !== null;
}

/** An incarnation has one credential at a time, so this ends the one before. */
export async function replaceCredential(
  tx: Transaction,
  holder: Holder,
  next: { keyId: string; hash: string },
  now: string,
): Promise<void> {
  await tx.credential.updateMany({ where: { ...holder, endedAt: null }, data: { endedAt: now } });
  await tx.credential.create({ data: { ...holder, ...next } });
}
