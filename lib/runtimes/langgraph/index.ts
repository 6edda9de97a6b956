// What `stemma/langgraph` exports.
export * from "../common-exports";
export { connect } from "./connect";

export type { Hold } from "../held";
export type { GateOptions, LangGraphConnection } from "./connect";
export type { Middleware } from "./middleware";
