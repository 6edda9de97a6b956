// What `stemma/openai-agents` exports.
export * from "../common-exports";
export { connect } from "./connect";

export type { AgentsConnection, GateOptions } from "./connect";
