import type { Agent } from "@/lib/client";
import { type ModelTool, toolsGiven } from "@/lib/runtimes/model-tool";

export type ToolContext = {
  agent: Agent;
  /** The attempts for which this process has said `proceed`. */
  permits: Set<string>;
  /** Who speaks after what this call has done. */
  next(): Promise<Agent>;
};

export type Tool = ModelTool<ToolContext>;

export const tool = toolsGiven<ToolContext>();
