export { isStemmaError, NotPerformed, StemmaError } from "./errors";
export { Stemma } from "./stemma";

export type { Agent, OperationFields } from "./agent";
export type { CommandFields } from "./agent-commands";
export type { Act, Attempt, EffectOptions, EffectSpec, Readback, ReadbackResult } from "./effect-types";
export type { ErrorCode, ErrorDetails } from "./errors";
export type { CallOptions, OperationOptions, RequestOptions, StemmaOptions, WriteOptions } from "./options";
export type { ListOptions } from "./stemma";

export type { Event } from "../contract/events/catalogue";
export type { Command } from "../contract/schema/commands";
export type { EffectState, NoticeMessage, ReviewOpened } from "../api/schemas/connect";
export type { Fleet } from "../contract/schema/fleets";
export type { Lineage } from "../api/schemas/lineage";
export type {
  Actor,
  Authority,
  Commitment,
  Effect,
  HandoffDocument,
  Incarnation,
  Manifest,
  Preference,
} from "../contract/schema/manifest";
export type { ForkRule, OperationRequest, Resolution } from "../contract/schema/operations";
export type { Whoami } from "../api/schemas/people";
export type { Finding, OperationAnswer, Plan } from "../contract/schema/plan";
export type { Identity, Policy } from "../contract/schema/policy";
export type { Json } from "../contract/schema/primitives";
export type { Decision, DecisionAnswer, Review, ReviewSummary } from "../contract/schema/reviews";
export type { SearchHit } from "../api/schemas/search";
