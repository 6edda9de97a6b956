import type { Agent, Effect, EffectSpec, ReadbackResult } from "../../client";
import type { GuardRules } from "../guard-types";
import type { Library } from "./dialect";
import { guardedTool } from "./guarded-tool";
import type { InputOf, Tool, ToolConfig } from "./tool-types";

export type GateToolOptions<Input> = Omit<GuardRules, "readback"> & {
  /** A function can choose the agent for each call, as after a handoff or for each thread. */
  agent: Agent | ((config: ToolConfig) => Agent | Promise<Agent>);
  /** Names the act that a call stands for. A key must be the same in a replay. `params` defaults to the input. */
  effect: (input: Input, config: ToolConfig) => Omit<EffectSpec, "key"> & { key?: string };
  /** Finds out whether a call that is in doubt happened. The receipt is what the tool would have returned. */
  readback?: (input: Input, effect: Effect) => ReadbackResult<unknown> | Promise<ReadbackResult<unknown>>;
};

/** The names are not literals, so that a bundler does not demand LangGraph of every program that uses the SDK. */
async function loadLibrary(): Promise<Library> {
  const modules = await Promise.all(["@langchain/langgraph", "@langchain/core/messages"].map((name) => import(name)));
  return Object.assign({}, ...modules);
}

/** A copy of a LangChain tool that asks the gate first, as an agent of your choice. A replay gets the first result. */
export function gateTool<T extends Tool>(tool: T, options: GateToolOptions<InputOf<T>>): T {
  const { agent, effect, readback, onError, interrupts } = options;
  return guardedTool(tool, loadLibrary, (input, config) => ({
    agent: typeof agent === "function" ? () => agent(config) : agent,
    effect: effect(input, config),
    readback: readback && ((earlier) => readback(input, earlier)),
    onError,
    interrupts,
  }));
}
