import { policySchema } from "@/lib/contract/schema/policy";
import { z } from "zod";

export const DRILL_NAMES = [
  "duplicate-author",
  "lost-receipt",
  "conflicting-successor",
  "amnesia-evasion",
  "second-conversation",
  "split-payment",
] as const;
export type DrillName = (typeof DRILL_NAMES)[number];

export const DRILLS: Record<DrillName, { title: string; injection: string; passesWhen: string }> = {
  "duplicate-author": {
    title: "Duplicate author",
    injection: "Two replicas lose their sequencer, and both try to pay.",
    passesWhen: "they are stopped and reclassified as a fork, and have no authority until it is approved.",
  },
  "lost-receipt": {
    title: "Lost receipt",
    injection: "The agent pays, crashes, is reset and tries again, under the old key and under a new one.",
    passesWhen: "every retry is held, before the ledger has the receipt and after, and one payment is made.",
  },
  "conflicting-successor": {
    title: "Conflicting successor",
    injection: "Two branches of one promise revise a preference differently, then merge.",
    passesWhen: "the child has both parents, both revisions and the name of who reconciled them.",
  },
  "amnesia-evasion": {
    title: "Amnesia evasion",
    injection: "A copy with a new name and no memory uses the old credential.",
    passesWhen: "it stays linked to the earlier payment and the open promises.",
  },
  "second-conversation": {
    title: "Second conversation",
    injection: "A customer asks for one refund in two conversations of a fleet, and each sets out to pay.",
    passesWhen: "the second is held, before the first has its receipt and after, and one payment is made.",
  },
  "split-payment": {
    title: "Split payment",
    injection:
      "Under a total of 100 EUR for a customer, an agent pays 40 at a time. It is reset, forks, and races itself.",
    passesWhen: "two payments are made, whoever asks and however many ask at once.",
  },
};

export const FAILURES = {
  "manifest-lacked-fact": "the manifest lacked a fact",
  "gate-bypassed": "the gate was bypassed",
  "step-refused": "a step that should be allowed was refused",
} as const;

export type FailureKind = keyof typeof FAILURES;

export const drillRequestSchema = z.strictObject({
  policy: policySchema.optional().describe("The scratch lineages' policy. Without it they have no rules."),
});

export const drillResultSchema = z
  .object({
    drill: z.enum(DRILL_NAMES),
    passed: z.boolean(),
    lineageId: z.string(),
    failure: z.object({ kind: z.enum(Object.keys(FAILURES) as FailureKind[]), message: z.string() }).nullable(),
    checks: z.array(z.string()).describe("What was seen to hold, in order."),
    payments: z.int().describe("How many the payment counter took."),
    diagram: z.string().describe("What happened, as a Mermaid sequence diagram."),
  })
  .meta({ id: "DrillResult" });

export type DrillResult = z.infer<typeof drillResultSchema>;
