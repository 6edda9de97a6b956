import { z } from "zod";
import { text } from "./primitives";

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

export const erasureRequestSchema = z.strictObject({
  events: z.union([z.literal("all"), z.array(z.int32().min(1)).min(1).max(10_000)], {
    error: 'must be "all" or a list of events\' seq',
  }),
  reason: text.describe("It is kept for good, so it must not repeat what is erased."),
});

export const erasureSchema = z.object({
  erased: z.int(),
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
export type Erasure = z.infer<typeof erasureSchema>;
export type LogImport = z.infer<typeof logImportSchema>;
