// What every runtime's entry point exports.
export { isStemmaError, NotPerformed, StemmaError } from "../client";

export type { Agent } from "../client";
export type { ConnectOptions } from "./fleet-client";
export type { ActDescription } from "./guard-types";
