import type { z } from "zod";
import type { Agent, Effect } from "../client";

/** A tool that Stemma offers to a model, in no runtime's own terms. */
export type ModelTool<Context = { agent: Agent }, Shape extends z.ZodRawShape = z.ZodRawShape> = {
  title: string;
  /** Written for the model. */
  description: string;
  input: Shape;
  readOnly?: boolean;
  /** Text is shown as it is, and anything else as JSON. */
  run(input: z.output<z.ZodObject<Shape>>, context: Context): Promise<string | Record<string, unknown>>;
};

/** Gives the function by which tools with this context are defined, so that each one's input is inferred. */
export function toolsGiven<Context>(): <Shape extends z.ZodRawShape>(
  definition: ModelTool<Context, Shape>,
) => ModelTool<Context> {
  return (definition) => definition;
}

export function briefEffect(effect: Effect): Record<string, unknown> {
  const { key, action, target, amount, status, attempt, receipt } = effect;
  return { key, action, target, ...(amount && { amount }), status, attempt, receipt };
}
