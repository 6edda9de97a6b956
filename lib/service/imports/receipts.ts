import { type Caller, requireRole } from "@/lib/contract/caller";
import type { Receipt } from "@/lib/importers/receipts";
import { findReceipts, replaceReceipts } from "@/lib/store/imports/receipts";
import { storedJson } from "@/lib/store/stored-json";

const RECEIPT = storedJson<Receipt>();

export async function readReceipts(caller: Caller, files: string[]): Promise<Receipt[]> {
  requireRole(caller, "operator", "import");
  return (await findReceipts(files)).map(({ state }) => RECEIPT.read(state));
}

export async function keepReceipts(caller: Caller, receipts: Receipt[]): Promise<void> {
  requireRole(caller, "operator", "import");
  await replaceReceipts(receipts.map((receipt) => ({ file: receipt.file, state: RECEIPT.write(receipt) })));
}
