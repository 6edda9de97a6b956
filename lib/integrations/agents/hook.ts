import { messageOf } from "../hook-support";
import { lastFailure } from "./catching-up";
import { denialOf } from "./enforce";
import type { HookInput } from "./input";
import { type HookContext, transcriptOf } from "./program";
import { reportResult } from "./results";
import { contextAtStart } from "./start";

/** Stemma only ever denies. With no decision, the program asks its user as it would have. */
type Reply = { additionalContext: string } | { permissionDecision: "deny"; permissionDecisionReason: string };

export type HookOutput = { hookSpecificOutput?: { hookEventName: string } & Reply; systemMessage?: string };

type Handler = (input: HookInput, context: HookContext) => Promise<Reply | undefined>;

const start: Handler = async (input, context) => {
  const additionalContext = await contextAtStart(input, context);
  return additionalContext ? { additionalContext } : undefined;
};

const endOfTurn: Handler = async (input, { program, catchUp, background, warn }) => {
  const failure = background && input.hook_event_name === "Stop" && lastFailure();
  if (failure) warn(`Stemma did not record the turn before this one, and is trying again. ${failure}`);
  try {
    await catchUp[background ? "soon" : "now"](transcriptOf(input, program));
  } catch (error) {
    warn(`Stemma did not record this turn. ${messageOf(error)}`);
  }
  return undefined;
};

const beforeCall: Handler = async (input, context) => {
  const reason = context.enforce && (await denialOf(input, context));
  return reason ? { permissionDecision: "deny", permissionDecisionReason: reason } : undefined;
};

const afterCall: Handler = async (input, context) => {
  if (context.enforce) await reportResult(input, context);
  return undefined;
};

const HANDLERS = new Map(
  Object.entries({
    SessionStart: start,
    SubagentStart: start,
    // So that the handoff finds the turn's todos and acts on record.
    PreCompact: endOfTurn,
    Stop: endOfTurn,
    SessionEnd: endOfTurn,
    PreToolUse: beforeCall,
    PostToolUse: afterCall,
    PostToolUseFailure: afterCall,
  }),
);

export async function runHook(input: HookInput, options: Omit<HookContext, "warn">): Promise<HookOutput> {
  const { hook_event_name: hookEventName } = input;
  const warnings: string[] = [];
  const reply = await HANDLERS.get(hookEventName)?.(input, { ...options, warn: (text) => warnings.push(text) });
  return {
    ...(reply && { hookSpecificOutput: { hookEventName, ...reply } }),
    ...(warnings.length > 0 && { systemMessage: warnings.join("\n") }),
  };
}
