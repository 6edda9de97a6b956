import { type Caller, requireRole } from "@/lib/contract/caller";
import type { Receipt } from "@/lib/importers/receipts";
import { findReceipts, replaceReceipts } from "@/lib/store/imports/receipts";

export async function readReceipts(caller: Caller, files: string[]): Promise<Receipt[]> {
  requireRole(caller, "operator", "import");
  return (await findReceipts(files)).map(({ state }) => JSON.parse(state) as Receipt);
}

export async function keepReceipts(caller: Caller, receipts: Receipt[]): Promise<void> {
  requireRole(caller, "operator", "import");
  await replaceReceipts(receipts.map((receipt) => ({ file: receipt.file, state: JSON.stringify(receipt) })));
}
