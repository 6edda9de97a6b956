import { INVALID_PARAMS, type JSONRPCRequest } from "@modelcontextprotocol/server";
import QuickLRU from "quick-lru";
import { z } from "zod";
import { isStemmaError, StemmaError } from "@/lib/client";
import { keyOf } from "@/lib/contract/digest";
import type { FleetClient } from "@/lib/runtimes/fleet-client";
import { forModel } from "@/lib/runtimes/for-model";
import { Held } from "@/lib/runtimes/held";
import { REFUSAL_PREFIX } from "@/lib/runtimes/traces";
import { actOf } from "./act";
import { Conversations } from "./conversations";
import { type GatedCall, throughGuard, type ToolCall } from "./guarded-call";
import { type Answer, errorAnswer, type Fields, isFields, messageOf, say } from "./messages";
import { NoAnswer } from "./no-answer";
import { repeatAnswer, toolError } from "./results";
import type { Rule, Rules } from "./rules";
import { isReadOnly } from "./tool-list";

export type GateSettings = { fleet: FleetClient; rules: Rules; conversation: string; approvalWaitMs: number };

const MALFORMED = "tools/call takes a name as text, arguments as an object, and any _meta.threadId as text.";
const IN_DOUBT = "Nobody knows yet whether the act happened. Do not try again. Say that it is being checked.";

const paramsSchema = z.object({
  name: z.string(),
  arguments: z.custom<Fields>(isFields).nullish(),
  _meta: z.object({ threadId: z.union([z.string(), z.int()]).nullish() }).optional(),
});

/** Answers `tools/call` for all of a proxy's hosts. */
export class Gatekeeper {
  readonly #conversations: Conversations;
  /** An approval is for one key. A repeatable act has a new key each time, unless its call keeps its id while it waits. */
  readonly #heldCallIds = new QuickLRU<string, string>({ maxSize: 10_000 });

  constructor(private readonly settings: GateSettings) {
    this.#conversations = new Conversations(settings.fleet);
  }

  async answer(call: ToolCall): Promise<Answer> {
    const { request, tool } = call;
    const { data: params } = paramsSchema.safeParse(request.params);
    if (!params) return errorAnswer(request, { code: INVALID_PARAMS, message: MALFORMED });
    const input = params.arguments ?? {};
    const rule = this.settings.rules.get(params.name) ?? { pass: isReadOnly(tool) };
    // Beyond 64 bits, a number given to a tool that only reads is a measure and no id.
    if (hasRoundedNumber(input, rule.pass ? 2 ** 64 : Infinity)) {
      const message = `A number beyond ${Number.MAX_SAFE_INTEGER} cannot be passed on exactly. Send it as text.`;
      return refusal(request, new StemmaError("invalid-request", message));
    }
    if (rule.pass) return call.send();
    const conversation = String(params._meta?.threadId ?? this.settings.conversation);
    return this.#gate(call, params.name, input, rule, conversation).catch((error: unknown) => refusal(request, error));
  }

  async #gate(call: ToolCall, name: string, input: Fields, rule: Rule, conversation: string): Promise<Answer> {
    const effect = actOf(name, input, rule);
    const identity = keyOf(conversation, name, effect.params);
    const resumed = await call.openActs.resumedBy(identity, call.request);
    if (resumed) {
      const answer = await call.send();
      await call.openActs.follow(resumed, answer);
      return answer;
    }

    const callId = this.#heldCallIds.get(identity) ?? crypto.randomUUID();
    this.#heldCallIds.delete(identity);
    const gated = { ...call, name, rule, effect, identity, callId };
    const deadline = Date.now() + this.settings.approvalWaitMs;
    for (;;) {
      try {
        return await this.#pass(gated, conversation);
      } catch (error) {
        if (!(error instanceof Held)) throw error;
        say(`A call of '${name}' waits for approval at ${error.hold.url}`);
        if (await this.#isDecidedBy(deadline, error, call.signals)) continue;
        this.#heldCallIds.set(identity, callId);
        const words = `It waits for a person at ${error.hold.url}. Make the same call again once they have approved.`;
        throw new StemmaError("approval-required", words);
      }
    }
  }

  async #pass(call: GatedCall, conversation: string): Promise<Answer> {
    const conversations = this.#conversations;
    for (;;) {
      const { agent, policy } = await conversations.find(conversation);
      try {
        const outcome = await throughGuard(call, agent, policy);
        if ("answer" in outcome) return outcome.answer;
        if (!(await conversations.repeatablesChanged(agent, policy)))
          return repeatAnswer(call.request, call.tool, outcome.receipt);
      } catch (error) {
        const wasOutOfDate = isStemmaError(error, "incarnation-inactive")
          ? await conversations.followSuccessor(conversation, agent)
          : isStemmaError(error, "possible-repeat") && (await conversations.repeatablesChanged(agent, policy));
        if (!wasOutOfDate) throw error;
      }
    }
  }

  async #isDecidedBy(deadline: number, { hold }: Held, signals: AbortSignal[]): Promise<boolean> {
    if (Date.now() >= deadline) return false;
    const timeUp = new AbortController();
    const timer = setTimeout(() => timeUp.abort(), deadline - Date.now());
    const signal = AbortSignal.any([...signals, timeUp.signal]);
    const review = await this.settings.fleet.patient.stemma.waitForReview(hold.reviewId, { signal }).catch(() => null);
    clearTimeout(timer);
    if (review?.status !== "obsolete") return review !== null;
    throw new StemmaError("review-obsolete", `The request for approval is obsolete: ${review.decision?.reason}`);
  }
}

/** JavaScript has rounded such a number in reading it, and the server would act on another order than was meant. */
function hasRoundedNumber(input: Fields, upTo: number): boolean {
  const values: unknown[] = [input];
  for (const value of values) {
    const size = typeof value === "number" ? Math.abs(value) : 0;
    if (size > Number.MAX_SAFE_INTEGER && size <= upTo) return true;
    if (typeof value === "object" && value !== null) for (const inner of Object.values(value)) values.push(inner);
  }
  return false;
}

function refusal(request: JSONRPCRequest, error: unknown): Answer {
  if (error instanceof NoAnswer && error.mayHaveRun)
    return toolError(request, `${REFUSAL_PREFIX}effect-unconfirmed. ${error.message} ${IN_DOUBT}`);
  if (!isStemmaError(error)) throw error;
  return toolError(request, error.message.startsWith(REFUSAL_PREFIX) ? error.message : messageOf(forModel(error)));
}
