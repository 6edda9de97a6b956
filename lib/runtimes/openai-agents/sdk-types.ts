// The Agents SDK is known by shape, so that the adapter works with the app's own copy.

export type RunContext = { context: unknown };

export type CallDetails = { toolCall?: { callId: string }; signal?: AbortSignal };

/** What `tool()` takes. Callbacks are methods, so that an app can say which context they get. */
export type ToolDefinition<Input> = {
  name?: string;
  description: string;
  strict?: boolean;
  outputSchema?: unknown;
  execute(input: Input, runContext?: RunContext, details?: CallDetails): unknown;
  needsApproval?:
    boolean | { decide(runContext: RunContext, input: Input, callId?: string): Promise<boolean> }["decide"];
  errorFunction?: null | { describe(runContext: RunContext, error: unknown): unknown }["describe"];
};

export type Invoke = (runContext: RunContext, input: string, details?: CallDetails) => Promise<unknown>;

/** What `tool()` returns. */
export type FunctionTool = {
  type: "function";
  name: string;
  description: string;
  parameters: { type: "object"; properties: Record<string, object>; required: string[]; additionalProperties: false };
  strict: boolean;
  invoke: Invoke;
  needsApproval(): Promise<boolean>;
  isEnabled(): Promise<boolean>;
};

export type SdkAgent = { name: string; instructions: unknown; tools: object[]; handoffs: object[] };
