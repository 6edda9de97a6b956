// Before a tool call: may it go ahead?
import { isStemmaError, type StemmaError } from "@/lib/client/errors";
import { keyOf } from "@/lib/contract/digest";
import { excerpt } from "@/lib/contract/recording/excerpt";

import type { ToolCall } from "@/lib/contract/schema/live-sessions";
import { forModel } from "@/lib/runtimes/for-model";
import { REFUSAL_PREFIX } from "@/lib/runtimes/traces";
import { messageOf } from "../hook-support";
import { readIdentity } from "./identity";
import type { HookInput } from "./input";
import { placeAt } from "./place";
import { type HookContext, sessionOf, transcriptOf } from "./program";
import { announce } from "./start";
import { actsOfCall, commandOf } from "./tool-acts";

/** Local work goes on without an answer, so it does not wait long for one. */
const PATIENCE_MS = { local: 2_000, outward: 10_000 };

/** The gate has spoken. Anything else, a token that is refused too, means that it could not be asked. */
const isVerdict = (error: unknown): error is StemmaError =>
  isStemmaError(error) && [403, 409, 422].includes(error.status ?? 0) && error.code !== "forbidden";

/** What to tell the model, if the call must not be made. */
export async function denialOf(input: HookInput, context: HookContext): Promise<string | undefined> {
  const acts = actsOfCall(input, placeAt(input.cwd ?? process.cwd()));
  if (acts.length === 0) return undefined;
  const outward = acts.find(({ check }) => check !== "authority");
  const command = commandOf(input);
  const call: ToolCall = {
    id: context.program.callIdOf(input) ?? keyOf(process.pid, Date.now()),
    alias: outward && context.program.aliasOf?.(input),
    acts: acts.map(({ proof, isLast, ...act }) => act),
    summary: outward && command ? excerpt(command) : undefined,
  };
  try {
    await ask(call, input, context, PATIENCE_MS[outward ? "outward" : "local"]);
    return undefined;
  } catch (error) {
    if (isVerdict(error)) return explain(error, context);
    if (!outward) return undefined;
    context.warn(`Stemma could not be asked about ${outward.action}, so the call was denied. ${messageOf(error)}`);
    return `${REFUSAL_PREFIX}unavailable. ${outward.action} needs Stemma's answer, and none came. ${messageOf(error)} Nothing in this call was run. Local work can go on. Do not try another way: tell the user.`;
  }
}

async function ask(body: ToolCall, input: HookInput, context: HookContext, timeoutMs: number): Promise<void> {
  const { program, connect, catchUp, identityFile } = context;
  const server = connect(timeoutMs);
  const send = (provisional: boolean): Promise<unknown> =>
    server.call("POST /sessions/{id}/calls", {
      params: { id: sessionOf(input, program) },
      body: { ...body, provisional },
    });
  try {
    await send(true);
  } catch (error) {
    if (isStemmaError(error, "not-found")) {
      // It is a new fork, or it began while Stemma was down.
      await announce(input, context, { identity: identityFile ? readIdentity(identityFile) : undefined });
    } else if (isStemmaError(error, "effect-unconfirmed") && !error.details.effect?.elsewhere) {
      // No hook runs for a call that the user refused. The transcript has it; unread, the act stays in doubt.
      await catchUp.now(transcriptOf(input, program)).catch(() => undefined);
    } else throw error;
    await send(false);
  }
}

/** The model is told what to do instead, and the user what only a person can do. */
function explain(error: StemmaError, { connect, warn }: HookContext): string {
  const { effect, reviewId } = error.details;
  const { url } = connect(0);
  const act = `${effect?.action} on ${effect?.target}`;
  const page = (tab: string): string => `${url}/lineages/${encodeURIComponent(effect?.lineageId ?? "")}?tab=${tab}`;
  const notes = ["Nothing in this call was run."];
  if (error.code === "possible-repeat") {
    const receipt = typeof effect?.receipt === "string" ? effect.receipt : undefined;
    if (receipt && !effect?.elsewhere) notes.push(`The earlier call's result was: ${receipt}`);
    const earlier = receipt?.match(/https?:\/\/\S+/)?.[0] ?? page("effects");
    warn(`Stemma stopped a repeat of ${act}. The first: ${earlier}`);
    warn(`If you want it again, do it yourself, or let the policy allow it: ${page("policy")}`);
  } else if (error.code === "approval-required") {
    notes.push(`Once it is approved at ${url}/reviews/${reviewId}, make the same call again.`);
    warn(`Stemma holds a call for approval: ${url}/reviews/${reviewId}`);
  } else if (error.code === "effect-unconfirmed") {
    notes.push(`A person can say whether it did at ${page("effects")}`);
    warn(`Stemma does not know whether ${act} happened. Check, and say which: ${page("effects")}`);
  }
  return messageOf(forModel(error, notes.join(" ")));
}
