import { z } from "zod";
import { shortText, text } from "./primitives";

export const headSchema = z.strictObject({ lineageId: z.string(), seq: z.int().min(1), hash: z.string() });

export const checkpointSchema = z
  .strictObject({
    v: z.literal(1),
    createdAt: z.string(),
    heads: z.array(headSchema),
    publicKey: z.string().describe("Ed25519, as base64url."),
    signature: z.string().describe("Over the RFC 8785 JSON of the other members, as base64url."),
  })
  .meta({ id: "Checkpoint" });

export const faultSchema = z.object({
  lineageId: z.string().nullable(),
  seq: z.int().nullable(),
  line: z.int().nullable().describe("In an exported file."),
  message: z.string(),
});

export const verificationSchema = z
  .object({
    ok: z.boolean(),
    lineages: z.int(),
    fleets: z.int(),
    events: z.int(),
    erased: z.int(),
    faults: z.array(faultSchema).describe("The first bad event of each lineage that has one."),
  })
  .meta({ id: "Verification" });

const erasable = {
  events: z
    .union([z.literal("all"), z.array(z.int32().min(1)).min(1).max(10_000)], {
      error: 'must be "all" or a list of events\' seq',
    })
    .optional()
    .describe("These lose all their text."),
  texts: z
    .array(z.string().trim().min(3).max(500))
    .max(100)
    .refine((texts) => texts.join("").length <= 3000, "must be at most 3,000 characters in all")
    .optional()
    .describe("Each is taken out wherever it occurs as whole words, in any letter case. The text around it stays."),
  creditor: shortText
    .optional()
    .describe(
      "Their promises, acts and receipts lose their text, and their name goes. On a fleet, in all its conversations.",
    ),
};

const namesSomething = z.refine<{ events?: unknown; texts?: string[]; creditor?: string }>(
  ({ events, texts, creditor }) => Boolean(events ?? creditor ?? texts?.length),
  { path: ["events"], error: "is required, unless 'texts' or 'creditor' says what to erase" },
);

export const erasureScopeSchema = z.strictObject(erasable).check(namesSomething);

export const erasureRequestSchema = z
  .strictObject({
    ...erasable,
    reason: text.describe("It is kept for good, so it must not repeat what is erased."),
    basis: shortText.optional().describe("That of the preview. If anything else would go by now, nothing does."),
  })
  .check(namesSomething);

const repeatSchema = z.object({
  text: z.string(),
  events: z.int(),
  others: z.array(z.string()).describe("Some other creditors whose promises or acts have it too."),
});

export const erasurePreviewSchema = z.object({
  fields: z
    .array(
      z.object({
        lineageId: z.string(),
        lineageName: z.string(),
        seq: z.int().describe("0 for a refusal that the gate has kept."),
        type: z.string(),
        creditor: z.string().nullable().describe("Whose promise, act or receipt the event is."),
        field: z.string(),
        before: z.string(),
        after: z.string(),
      }),
    )
    .describe("A thousand of the fields that would change, from `skip` on."),
  counts: z.object({ fields: z.int(), events: z.int(), refusals: z.int(), lineages: z.int() }),
  repeats: z
    .array(repeatSchema)
    .describe("Text of the chosen events, or of the creditor's, that other events have too."),
  related: z
    .array(z.int())
    .describe("Other events about the chosen events' promises and acts that would keep their text, at most 1,000."),
  basis: z.string(),
});

export const erasureSchema = z.object({
  erased: z.int(),
  refusals: z.int().describe("How many of the gate's kept refusals lost text."),
  alsoIn: z.array(z.int()).describe("Other events whose data repeats some of the erased text, at most 1,000."),
});

export const logImportSchema = z.object({
  lineages: z.array(z.string()),
  fleets: z.array(z.string()),
  skipped: z.array(z.string()).describe("A demo that was left out, because this store has its own."),
  added: z.object({ events: z.int(), incarnations: z.int(), commitments: z.int(), effects: z.int() }),
});

export type LogHead = z.infer<typeof headSchema>;
export type Checkpoint = z.infer<typeof checkpointSchema>;
export type Fault = z.infer<typeof faultSchema>;
export type Verification = z.infer<typeof verificationSchema>;
export type ErasureRequest = z.infer<typeof erasureRequestSchema>;
export type ErasureScope = z.infer<typeof erasureScopeSchema>;
export type ErasurePreview = z.infer<typeof erasurePreviewSchema>;
export type Repeat = z.infer<typeof repeatSchema>;
export type Erasure = z.infer<typeof erasureSchema>;
export type LogImport = z.infer<typeof logImportSchema>;
