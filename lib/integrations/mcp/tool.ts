import type { z } from "zod";
import type { Agent } from "@/lib/client";

export type ToolContext = {
  agent: Agent;
  /** The attempts for which this process has said `proceed`. */
  permits: Set<string>;
  /** Who speaks after what this call has done. */
  next(): Promise<Agent>;
};

export type Tool<Shape extends z.ZodRawShape = z.ZodRawShape> = {
  title: string;
  /** Written for the model. */
  description: string;
  input: Shape;
  readOnly?: boolean;
  /** Text is shown as it is, and anything else as JSON. */
  run(input: z.output<z.ZodObject<Shape>>, context: ToolContext): Promise<string | Record<string, unknown>>;
};

export function tool<Shape extends z.ZodRawShape>(definition: Tool<Shape>): Tool {
  return definition;
}
