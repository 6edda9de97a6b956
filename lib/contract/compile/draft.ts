import type { Context } from "../context";
import type { Decided, EventData } from "../events/catalogue";
import type { NewChild, OperationEvent } from "../events/operation-event";
import type { Refusal } from "../refusal";
import type { Actor } from "../schema/manifest";
import type { ChildRequest, Operation, OperationRequest, RequestOf } from "../schema/operations";
import type { Plan } from "../schema/plan";
import type { CommitmentRow, ReviewRow } from "../state/rows";
import type { Standing } from "./standing";

export type CompileContext = Context & {
  /** Why the caller asks for it, for the record. */
  reason?: string;
  /** Set for history that has already happened, which nothing can block or quarantine. */
  observed?: { source: string; inferred?: boolean };
  /** What a new lineage comes from, if not the API. */
  source?: string;
  /** Set when a new lineage is a conversation of a fleet. */
  membership?: EventData<"lineage.joined">;
  /** Set when the request is an open review's. `answered` lists the findings that the caller resolved. */
  review?: { row: ReviewRow; answered: string[] };
};

export type Identified<T> = T & { id: string };

type WithIds<R> = R extends { children: (infer C)[] }
  ? Omit<R, "children"> & { children: Identified<C>[] }
  : R extends { child: infer C }
    ? Omit<R, "child"> & { child: Identified<C> }
    : never;

/** A request in which every child has its id. */
export type Complete<T extends Operation = Operation> = WithIds<RequestOf<T> & OperationRequest>;

export type Outcome = Omit<OperationEvent, "continuity" | "policyVersion" | "basis" | "reviewId" | "reason">;

/** What one operation's rules make of a request. `judge` turns it into a plan and events. */
export type Draft = Partial<
  Pick<Plan, "findings" | "settled" | "duties" | "availableScopes" | "divergence" | "controls">
> & {
  parents: Standing[];
  outcome: Outcome;
  /** Refusals that need not stop the compiler, so that a review can show them among its findings. */
  objections?: Refusal[];
  /** Commitments of other branches that the plan depends on. */
  clashing?: CommitmentRow[];
  before?: Decided[];
  after?: Decided[];
};

export function newChild(request: Identified<ChildRequest>, parents: string[], branch: string): NewChild {
  const { id, name, transcriptId = null, contentDigest = null, configDigest = null, labels = {} } = request;
  return { id, name, transcriptId, contentDigest, configDigest, labels, parents, branch };
}

/** The key id of the agent's credential that asked for the operation, if an agent did. */
export function requesterKeyId({ caller, review }: CompileContext): string | null {
  if (review) return review.row.requesterKeyId;
  return caller.role === "agent" ? caller.keyId : null;
}

export function requester({ caller, review }: CompileContext): Actor {
  return review?.row.requestedBy ?? caller.actor;
}

/** The control of an operation that a runtime has asked for, and carries out itself. */
export const RESUME = "If the conversation is waiting for this, resume it in its runtime.";
