// What `stemma/client` exports. It is bundled whole, so it must import no runtime's library.
export * from "./client";
export { guard } from "./runtimes/guard";
export { gateTool } from "./runtimes/langgraph/gate-tool";

export type { ActDescription, Dialect, GuardedCall, GuardRules } from "./runtimes/guard-types";
export type { GateToolOptions } from "./runtimes/langgraph/gate-tool";
export type { ToolConfig } from "./runtimes/langgraph/tool-types";
