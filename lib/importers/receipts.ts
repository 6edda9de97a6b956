// A shortcut past files that have not changed since they were imported. Losing a receipt costs only time: what is
// new is always decided from the log.
import { z } from "zod";
import { id } from "@/lib/contract/schema/primitives";

export const RECEIPTS_PER_REQUEST = 1000;
export const LINEAGES_PER_RECEIPT = 10_000;
export const WARNINGS_PER_RECEIPT = 100;

const digest = z.string().regex(/^[0-9a-f]{32}$/, "must be 32 hex digits");

const warningSchema = z.strictObject({
  entry: z.string().max(500).describe("For an archive, the path inside it."),
  line: z.int().nullable(),
  message: z.string().max(1000),
});

export const receiptSchema = z
  .strictObject({
    file: digest.describe("A digest of where the file is. Its path is not sent."),
    revision: digest.describe("A digest that changes whenever the file does."),
    lineages: z.array(id).max(LINEAGES_PER_RECEIPT),
    warnings: z.array(warningSchema).max(WARNINGS_PER_RECEIPT),
  })
  .meta({ id: "ImportReceipt" });

export const receiptsSchema = z.strictObject({ receipts: z.array(receiptSchema).max(RECEIPTS_PER_REQUEST) });
export const receiptQuerySchema = z.strictObject({ files: z.array(digest).max(RECEIPTS_PER_REQUEST) });

export type Receipt = z.infer<typeof receiptSchema>;
