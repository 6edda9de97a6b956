import { database, transaction } from "../database";
import { insertRows } from "../ledger/tables";

export type StoredReceipt = { file: string; state: string };

export async function findReceipts(files: string[]): Promise<StoredReceipt[]> {
  return (await database()).importReceipt.findMany({ where: { file: { in: files } } });
}

export async function replaceReceipts(receipts: StoredReceipt[]): Promise<void> {
  // In one order, so that two imports of the same folder cannot deadlock.
  const rows = [...new Map(receipts.map((receipt) => [receipt.file, receipt])).values()];
  rows.sort((a, b) => a.file.localeCompare(b.file));
  await transaction((tx) => insertRows(tx, "ImportReceipt", rows, ["file"]));
}
