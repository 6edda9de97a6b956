// LangChain's types, by shape: the declarations of `stemma/client` must compile where it is not installed.

export type ToolConfig = {
  signal?: AbortSignal;
  configurable?: Record<string, unknown>;
  toolCall?: { id?: string };
  executionInfo?: { nodeAttempt?: number };
};

export type Tool = { name: string; schema: unknown };

export type InputOf<T extends Tool> = T["schema"] extends { "~standard": { types?: { output: infer Parsed } } }
  ? Parsed
  : Record<string, unknown>;
