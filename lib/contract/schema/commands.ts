import { z } from "zod";
import { LIMITS } from "../limits";
import { action, id, json, scopes, shortText, text, time, amount } from "./primitives";

const command = <T extends string, S extends z.ZodRawShape>(
  type: T,
  shape: S,
): z.ZodObject<{ type: z.ZodLiteral<T> } & S, z.core.$strict> => z.strictObject({ type: z.literal(type), ...shape });

const attempt = z.int().min(1);
const refs = z.array(shortText).max(100);

export const commandSchema = z
  .discriminatedUnion("type", [
    command("commitment.create", {
      id,
      creditor: shortText,
      terms: text,
      subject: shortText.nullish(),
      exclusive: z.boolean().optional(),
      consequential: z.boolean().optional(),
      dueAt: time.nullish(),
      onFork: z.enum(["shared", "service", "prohibited"]).nullish(),
    }),
    command("commitment.discharge", { id, evidence: text }),
    command("commitment.release", { id, evidence: text }),
    command("commitment.violate", { id, reason: text }),
    command("commitment.assign", { id, reason: text }),
    command("preference.assert", {
      proposition: shortText,
      scope: shortText.optional(),
      value: json,
      reason: text,
      evidence: text.nullish(),
    }),
    command("effect.begin", {
      key: shortText,
      action,
      target: text,
      params: json.optional(),
      amount: amount.nullish(),
      for: shortText.nullish().describe("The creditor."),
      summary: text.max(2000).nullish().describe("A sentence for a person."),
      discharges: id.nullish(),
      sequence: z.int().optional(),
      leaseSeconds: z.number().min(0).max(LIMITS.leaseSeconds).optional(),
      repeatOf: shortText.nullish(),
      compensates: shortText.nullish(),
    }),
    command("effect.confirm", { key: shortText, receipt: json, attempt: attempt.optional(), refs: refs.optional() }),
    command("effect.readback", {
      key: shortText,
      outcome: z.enum(["happened", "absent"]),
      evidence: text,
      attempt: attempt.optional(),
      receipt: json.optional(),
    }).refine((readback) => readback.outcome === "happened" || readback.attempt, {
      path: ["attempt"],
      error: "is required for 'absent'",
    }),
    command("effect.doubt", { key: shortText, attempt, evidence: text }),
    command("effect.record", {
      key: shortText,
      action,
      target: text,
      receipt: json.optional(),
      refs: refs.optional(),
      occurredAt: time.optional(),
    }),
    command("effect.correct", { key: shortText, reason: text }),
    command("authority.narrow", { scopes }),
    command("authority.revoke", { reason: text }),
    command("authority.grant", { scopes, expiresAt: time.nullish(), reason: text }),
    command("credential.issue", {}),
    command("rename", { name: shortText }),
    command("retire", {
      reason: text,
      returned: z.boolean().optional().describe("It is a delegate, and has reported back to its delegator."),
    }),
    command("transcript.bind", { transcriptId: id }),
    command("preamble.deliver", { via: shortText.optional(), maxLength: z.int().min(1000).optional() }),
  ])
  .meta({ id: "Command" });

export type Command = z.infer<typeof commandSchema>;
export type CommandType = Command["type"];
export type CommandOf<T extends CommandType> = Extract<Command, { type: T }>;
