import type { JSONRPCRequest } from "@modelcontextprotocol/server";
import { type Agent, type Attempt, isStemmaError, NotPerformed, type Policy } from "@/lib/client";
import { guard, PLAIN } from "@/lib/runtimes/guard";
import type { ActDescription, Dialect } from "@/lib/runtimes/guard-types";
import { Held } from "@/lib/runtimes/held";
import type { Answer } from "./messages";
import { NoAnswer } from "./no-answer";
import type { OpenActs } from "./open-acts";
import { errorIn, isFinal, needsInput, receiptOf, reportsError, wasNotCarriedOut } from "./results";
import type { Rule } from "./rules";
import type { Tool } from "./tool-list";

export type ToolCall = {
  request: JSONRPCRequest;
  /** As the server lists it, if it does. */
  tool: Tool | undefined;
  send(): Promise<Answer>;
  openActs: OpenActs;
  /** Any of these ends a wait for a person. */
  signals: AbortSignal[];
};

export type GatedCall = ToolCall & {
  name: string;
  rule: Rule;
  effect: ActDescription;
  /** The same for the same call in the same conversation. */
  identity: string;
  callId: string;
};

/** The act goes on in a later round or in a task, so it has neither failed nor a receipt yet. */
class GoesOn extends Error {}

const MCP: Dialect = {
  ...PLAIN,
  controlFlow: (thrown) => (thrown instanceof GoesOn ? "other" : undefined),
  errorIn: (answer) => errorIn(answer as Answer),
  reportsError: (answer) => reportsError(answer as Answer),
  toReceipt: (answer) => receiptOf(answer as Answer),
};

function hold({ id, url }: { id: string; url: string }): never {
  throw new Held({ reviewId: id, kind: "act", url });
}

/**
 * Gives the server's own answer whenever there is one, and otherwise the receipt of the call that this one repeats.
 * The guard gets no signal: a request to the gate that is cut off could leave in doubt a call that was never sent.
 */
export async function throughGuard(
  call: GatedCall,
  agent: Agent,
  policy: Policy,
): Promise<{ answer: Answer } | { receipt: unknown }> {
  const { name: tool, rule, effect, identity, callId } = call;
  let answer: Answer | undefined;

  // It goes on past its lease, since stopping it would only make sure that no receipt comes.
  async function act({ key, attempt }: Attempt): Promise<Answer> {
    answer = await call.send().catch((error: unknown) => {
      throw error instanceof NoAnswer && !error.mayHaveRun ? new NotPerformed(error.message, { cause: error }) : error;
    });
    if (wasNotCarriedOut(answer, tool)) throw new NotPerformed("The server turned the request away.");
    if (isFinal(answer)) return answer;
    if (needsInput(answer) && rule.interrupts) throw new NotPerformed("The tool asked for input before it acted.");
    await call.openActs.follow({ call: identity, agent, key, attempt, rule }, answer);
    throw new GoesOn();
  }

  try {
    const { onError } = rule;
    const guarded = {
      agent,
      policy,
      tool,
      input: effect.params,
      effect,
      callId,
      onError,
      onReview: hold,
      dialect: MCP,
    };
    const receipt = await guard(guarded, act);
    return answer ? { answer } : { receipt };
  } catch (error) {
    if (!answer) throw error instanceof NotPerformed ? error.cause : error;
    const unrecorded = isStemmaError(error, "receipt-unrecorded") && error.details.effect;
    if (unrecorded) {
      const { key, attempt } = unrecorded;
      call.openActs.lateReceipts.keep({ agent, key, attempt, receipt: receiptOf(answer) });
    }
    return { answer };
  }
}
