import { database, transaction } from "../database";

export type StoredReceipt = { file: string; state: string };

export async function findReceipts(files: string[]): Promise<StoredReceipt[]> {
  return (await database()).importReceipt.findMany({ where: { file: { in: files } } });
}

export async function replaceReceipts(receipts: StoredReceipt[]): Promise<void> {
  await transaction(async (tx) => {
    // In one order, so that two imports of the same folder cannot deadlock.
    for (const receipt of receipts.toSorted((a, b) => a.file.localeCompare(b.file))) {
      await tx.importReceipt.upsert({ where: { file: receipt.file }, create: receipt, update: receipt });
    }
  });
}
