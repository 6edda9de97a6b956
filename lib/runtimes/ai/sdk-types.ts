// The AI SDK is known by shape, so that one adapter serves its versions 6 and 7 and works with the app's own copy.
import type { z } from "zod";

export type ToolCallOptions = { toolCallId: string; messages: unknown[]; abortSignal?: AbortSignal };

export type Execute = (input: unknown, options: ToolCallOptions) => unknown;

export type Tool = { execute?: (input: never, options: never) => unknown };

export type InputOf<T extends Tool> = Parameters<NonNullable<T["execute"]>>[0];

export type DutyTool = {
  description: string;
  inputSchema: z.ZodObject;
  execute(input: Record<string, unknown>, options: ToolCallOptions): Promise<string>;
};

export type ModelCall = { prompt: unknown[]; abortSignal?: AbortSignal };

export type Model = Record<"doGenerate" | "doStream", (call: ModelCall) => unknown>;

export type PrepareStep = (step: { model: Model }) => Promise<{ model?: Model | string } | undefined>;

/** What `generateText`, `streamText` and `ToolLoopAgent` all take. */
export type Settings = {
  tools?: Record<string, Tool>;
  prepareStep?: PrepareStep;
  experimental_prepareStep?: PrepareStep;
};
