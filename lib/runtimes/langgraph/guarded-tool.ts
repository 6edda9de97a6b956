import type { Attempt } from "../../client";
import { guard } from "../guard";
import type { GuardedCall, TaskAttempt } from "../guard-types";
import { dialectOf, interruptFor, type Library } from "./dialect";
import type { InputOf, Tool, ToolConfig } from "./tool-types";

/** What every LangChain tool implements. `invoke` parses the input and calls it, and wraps the result in a message. */
type Implementation = { _call(input: unknown, runManager: unknown, config?: ToolConfig): unknown };

type Description = Omit<GuardedCall, "tool" | "input" | "callId" | "task" | "dialect" | "signal"> & {
  /** Hears of each permit, before the tool runs. */
  onPermit?: (attempt: Attempt) => void;
  /** Sees each result, before LangChain does. */
  onResult?: (result: unknown) => void;
};

type Scratchpad = { resume?: unknown[]; nullResume?: unknown };

/** LangGraph gives a task a new scratchpad when it is resumed, and the same one when it is retried. */
const attempts = new WeakMap<Scratchpad, TaskAttempt & { number: number }>();

function attemptOf({ configurable = {}, executionInfo }: ToolConfig): TaskAttempt | undefined {
  const id = configurable.__pregel_task_id;
  const scratchpad = configurable.__pregel_scratchpad as Scratchpad | undefined;
  if (typeof id !== "string" || !scratchpad) return undefined;
  const known = attempts.get(scratchpad);
  const number = executionInfo?.nodeAttempt ?? known?.number ?? 1;
  if (known?.number === number) return known;
  const resumed = scratchpad.nullResume !== undefined || Boolean(scratchpad.resume?.length);
  const attempt = { id, number, resumed, calls: new Map<string, number>() };
  attempts.set(scratchpad, attempt);
  return attempt;
}

/** A tool that streams has not done its work until it has been read to its end. */
async function resultOf(output: unknown): Promise<unknown> {
  if (typeof output !== "object" || output === null || !(Symbol.asyncIterator in output)) return output;
  const steps = (output as AsyncIterable<unknown>)[Symbol.asyncIterator]();
  for (;;) {
    const { done, value } = await steps.next();
    if (done) return value;
  }
}

/** A copy of a LangChain tool whose every call goes through the guard. */
export function guardedTool<T extends Tool>(
  tool: T,
  library: () => Library | Promise<Library>,
  describe: (input: InputOf<T>, config: ToolConfig) => Description,
): T {
  const inner = tool as T & Implementation;
  if (typeof inner?._call !== "function")
    throw new TypeError("Only a LangChain tool, as made by tool(), can be gated.");

  async function _call(input: InputOf<T>, runManager: unknown, config: ToolConfig = {}): Promise<unknown> {
    const { onPermit, onResult, ...description } = describe(input, config);
    const callId = config.toolCall?.id;
    const call = { ...description, tool: tool.name, input, callId, signal: config.signal };
    // Outside a graph, or without a saver, nothing could resume the call, so it waits.
    const onReview: GuardedCall["onReview"] = async ({ id: reviewId, url }) => {
      if (config.configurable?.__pregel_checkpointer)
        throw interruptFor({ reviewId, kind: "act", url }, config, await library());
    };
    const result = await guard(
      { ...call, onReview, task: attemptOf(config), dialect: dialectOf(callId, library) },
      async (attempt) => {
        onPermit?.(attempt);
        return resultOf(await inner._call(input, runManager, { ...config, signal: attempt.signal }));
      },
    );
    onResult?.(result);
    return result;
  }
  return Object.assign(Object.create(Object.getPrototypeOf(tool)) as T, tool, { _call });
}
