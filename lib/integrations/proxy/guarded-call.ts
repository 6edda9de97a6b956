import type { JSONRPCRequest } from "@modelcontextprotocol/server";
import { type Agent, type Attempt, isStemmaError, NotPerformed, type Policy } from "@/lib/client";
import { guard, PLAIN } from "@/lib/runtimes/guard";
import type { ActDescription, Dialect } from "@/lib/runtimes/guard-types";
import { Held } from "@/lib/runtimes/held";
import { type Answer, say } from "./messages";
import { NoAnswer } from "./no-answer";
import type { OpenActs } from "./open-acts";
import { isFinal, needsInput, receiptOf, reportsError, wasNotCarriedOut } from "./results";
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

const MCP: Dialect = {
  ...PLAIN,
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
    if (wasNotCarriedOut(answer)) throw new NotPerformed("The server turned the request away.");
    if (isFinal(answer)) return answer;
    if (needsInput(answer) && rule.interrupts) throw new NotPerformed("The tool asked for input before it acted.");
    await call.openActs.follow({ call: identity, agent, key, attempt, rule }, answer);
    throw new Error("The act goes on, so it has no receipt yet.");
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
    if (isStemmaError(error)) say(`A receipt of '${tool}' did not reach Stemma. The same call again will hand it in.`);
    return { answer };
  }
}
