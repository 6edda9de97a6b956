import { z } from "zod";
import type { Effect } from "@/lib/client";
import { isStemmaError } from "@/lib/client/errors";
import { json } from "@/lib/contract/schema/primitives";
import { briefEffect } from "@/lib/runtimes/model-tool";
import { type Tool, tool } from "./tool";

/** A model takes longer between asking and acting than a program does. */
const LEASE_SECONDS = 300;

const WAIT =
  "A person has to approve this. Do not do it, and do not split it up. Call begin_effect again later, with the same fields.";

const key = z.string().describe("The key that it was begun with.");

const permitOf = ({ incarnationId, attempt, key }: Effect): string => `${incarnationId} ${attempt} ${key}`;

export const gateTools: Record<string, Tool> = {
  begin_effect: tool({
    title: "Pass the gate",
    description:
      "Ask before you do anything that must not happen twice, such as a payment, a message or a deployment. Act only if the decision is 'proceed', and then call confirm_effect. On 'done', on 'wait' or on any error, do not act.",
    input: {
      key: z.string().describe("Names this act for ever, such as refund-1042. Use the same key if you try again."),
      action: z.string().describe("A dotted name within your scopes, such as payments.refund."),
      target: z.string().describe("What it acts on, such as order/1042."),
      params: json.optional().describe("Its details. Only a digest is kept."),
      amount: z
        .strictObject({
          value: z.string().describe("A decimal with a point, such as 19.99."),
          unit: z.string().describe("Such as EUR."),
        })
        .optional()
        .describe("What it pays or spends. Always give it if there is one."),
      for: z.string().optional().describe("Whom it is for, named as in your promises."),
      summary: z.string().optional().describe("One sentence on what and why, for a person who may have to approve it."),
      discharges: z.string().optional().describe("The id of a promise that it keeps."),
      repeatOf: z.string().optional().describe("The key of the same act, if it is really meant to happen again."),
      compensates: z.string().optional().describe("The key of an effect that it reverses."),
      leaseSeconds: z.number().positive().optional().describe(`How long it may take, if not ${LEASE_SECONDS}.`),
      sequence: z.int().optional().describe("Only for a replica: the number from its sequencer."),
    },
    async run(input, { agent, permits }) {
      const answer = await agent.beginEffect({ leaseSeconds: LEASE_SECONDS, ...input }).catch((error: unknown) => {
        if (!isStemmaError(error, "approval-required")) throw error;
        return { decision: "wait" as const, reviewId: error.details.reviewId, note: WAIT };
      });
      if (answer.decision === "wait") return answer;
      const { decision, effect } = answer;
      if (decision === "proceed") permits.add(permitOf(effect));
      const note =
        decision === "proceed"
          ? `Do it once, before ${effect.leaseEndsAt}, and then call confirm_effect.`
          : "It has already happened. Do not do it again.";
      return { decision, note, effect: briefEffect(effect) };
    },
  }),

  confirm_effect: tool({
    title: "Confirm an effect",
    description: "Record that an act has happened. It discharges the promise that begin_effect named.",
    input: {
      key,
      attempt: z.int().optional().describe("As begin_effect gave it."),
      receipt: json.describe("What the outside world answered, such as a payment's id."),
      refs: z.array(z.string()).optional().describe("Ids to find it by."),
    },
    run: async (input, { agent }) => briefEffect(await agent.confirmEffect(input)),
  }),

  read_back_effect: tool({
    title: "Read an effect back",
    description:
      "Settle an unconfirmed effect, after you have checked in the outside world whether it happened. Never guess: 'absent' lets it be done again.",
    input: {
      key,
      attempt: z.int(),
      outcome: z.enum(["happened", "absent"]),
      evidence: z.string().describe("Where you looked, and what you saw."),
      receipt: json.optional(),
    },
    async run(input, { agent, permits }) {
      // The server trusts an operator or the same incarnation here, but another process may be using that credential.
      const { effect, leaseRemainingMs } = await agent.effectState(input.key);
      if (input.outcome === "absent" && leaseRemainingMs > 0 && !permits.has(permitOf(effect))) {
        throw new Error(
          `Another session began '${effect.key}', and may still be doing it. Check again after ${effect.leaseEndsAt}. (effect-in-flight)`,
        );
      }
      return briefEffect(await agent.readBackEffect(input));
    },
  }),
};
