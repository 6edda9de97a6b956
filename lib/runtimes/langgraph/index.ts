// What `stemma/langgraph` exports.
export { isStemmaError, NotPerformed, StemmaError } from "../../client";
export { connect } from "./connect";

export type { Agent } from "../../client";
export type { ConnectOptions } from "../fleet-client";
export type { ActDescription } from "../guard-types";
export type { Hold } from "../held";
export type { GateOptions, LangGraphConnection } from "./connect";
export type { Middleware } from "./middleware";
