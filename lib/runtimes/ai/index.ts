// What `stemma/ai` exports.
export * from "../common-exports";
export { connect } from "./connect";

export type { AiConnection, GateOptions, RunOptions } from "./connect";
