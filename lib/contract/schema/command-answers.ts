import { z } from "zod";
import type { CommandType } from "./commands";
import { authoritySchema, commitmentSchema, effectSchema, incarnationSchema, preferenceSchema } from "./manifest";

const commitment = z.object({
  commitment: commitmentSchema,
  reviewId: z.string().nullable().describe("The open review of its clash, if it is contested."),
});
const preference = z.object({ preference: preferenceSchema });
const permit = z.object({ decision: z.enum(["proceed", "done"]), effect: effectSchema });
const effect = z.object({ effect: effectSchema });
const authority = z.object({ authority: authoritySchema });
const credential = z.object({ token: z.string(), keyId: z.string() });
const incarnation = z.object({ incarnation: incarnationSchema });
const preamble = z.object({ preamble: z.string(), identityVersion: z.int().nullable() });

export const commandAnswerSchema = z.union([
  commitment,
  preference,
  permit,
  effect,
  authority,
  credential,
  incarnation,
  preamble,
]);

export type CommandAnswer = z.infer<typeof commandAnswerSchema>;

export type AnswerTo<T extends CommandType> = z.infer<
  T extends `commitment.${string}`
    ? typeof commitment
    : T extends "preference.assert"
      ? typeof preference
      : T extends "effect.begin"
        ? typeof permit
        : T extends `effect.${string}`
          ? typeof effect
          : T extends `authority.${string}`
            ? typeof authority
            : T extends "credential.issue"
              ? typeof credential
              : T extends "preamble.deliver"
                ? typeof preamble
                : typeof incarnation
>;
