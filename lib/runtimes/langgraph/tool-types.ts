// LangChain's types, by shape: the declarations of `stemma/client` must compile where it is not installed.
import type { ParsedBy } from "../guard-types";

export type ToolConfig = {
  signal?: AbortSignal;
  configurable?: Record<string, unknown>;
  toolCall?: { id?: string };
  executionInfo?: { nodeAttempt?: number };
};

export type Tool = { name: string; schema: unknown };

export type InputOf<T extends Tool> = ParsedBy<T["schema"]>;
