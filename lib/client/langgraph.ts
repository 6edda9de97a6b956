import type { Effect } from "../contract/schema/manifest";
import type { Agent } from "./agent";
import type { EffectSpec, ReadbackResult } from "./effect-types";

// LangChain is described by shape here, so that the client needs no copy of it and works with the caller's.

export type ToolConfig = { signal?: AbortSignal; configurable?: Record<string, unknown>; toolCall?: { id?: string } };

type Tool = { name: string; schema: unknown };
/** What every LangChain tool implements. `invoke` parses the input and calls it, and wraps the result in a message. */
type Implementation = { _call(input: unknown, runManager: unknown, config?: ToolConfig): unknown };

type InputOf<T extends Tool> = T["schema"] extends { "~standard": { types?: { output: infer Parsed } } }
  ? Parsed
  : Record<string, unknown>;

export type GateToolOptions<Input> = {
  /** A function can choose the agent for each call, as after a handoff or for each thread. */
  agent: Agent | ((config: ToolConfig) => Agent | Promise<Agent>);
  /** Names the act that a call stands for. Its key must be the same in a replay. `params` defaults to the input. */
  effect: (input: Input, config: ToolConfig) => EffectSpec;
  /** Finds out whether a call that is in doubt happened. The receipt is what the tool would have returned. */
  readback?: (input: Input, effect: Effect) => ReadbackResult<unknown> | Promise<ReadbackResult<unknown>>;
};

/** A tool that streams has not done its work until it has been read to its end. */
async function resultOf(output: unknown): Promise<unknown> {
  if (typeof output !== "object" || output === null || !(Symbol.asyncIterator in output)) return output;
  const steps = (output as AsyncIterable<unknown>)[Symbol.asyncIterator]();
  for (;;) {
    const { done, value } = await steps.next();
    if (done) return value;
  }
}

/** A copy of a LangChain tool that asks the gate first. In a replay it returns the first call's result, as JSON. */
export function gateTool<T extends Tool>(tool: T, { agent, effect, readback }: GateToolOptions<InputOf<T>>): T {
  const inner = tool as T & Implementation;
  if (typeof inner._call !== "function") throw new TypeError("gateTool takes a LangChain tool, as made by tool().");

  async function _call(input: InputOf<T>, runManager: unknown, config: ToolConfig = {}): Promise<unknown> {
    const actor = typeof agent === "function" ? await agent(config) : agent;
    return actor.effect(
      { params: input, ...effect(input, config) },
      async ({ signal }) => resultOf(await inner._call(input, runManager, { ...config, signal })),
      { signal: config.signal, readback: readback && ((earlier) => readback(input, earlier)) },
    );
  }
  return Object.assign(Object.create(Object.getPrototypeOf(tool)) as T, tool, { _call });
}
