import type { EventData } from "../events/catalogue";
import type { Fleet } from "../schema/fleets";
import type { Link } from "../schema/links";
import type { Actor, Cause, Commitment, Effect, Incarnation, Preference } from "../schema/manifest";
import type { ActInReview, Alert, Answers, Review, ReviewRequest, ReviewSummary } from "../schema/reviews";
import type { IdentityVersion, PolicyVersion } from "../schema/versions";

// What a log adds up to. In every row, `seq` is the event that created it.

/** A fleet's own log has one too, for its name and its versions. */
export type LineageRow = {
  id: string;
  seq: number;
  name: string;
  sponsor: string | null;
  source: string;
  observed: boolean;
  archived: boolean;
  labels: Record<string, string>;
  policyVersion: number;
  identityVersion: number | null;
  /** Where its identities begin. A conversation's first has the number that its fleet had come to. */
  firstIdentityVersion: number | null;
  fleetId: string | null;
  conversation: string | null;
  project: Project | null;
  asked: string | null;
  gitBranches: string[];
  /** The time of the latest record in any of its imported sessions. */
  lastRecordAt: string | null;
  /** The fleet's latest versions that this log has taken in; 0 for none. */
  adopted: { policy: number; identity: number };
  dutiesRecorded: boolean;
  createdAt: string;
  links: (Link & { seq: number })[];
};

/** `folder` is where in the project's `root` a lineage worked. */
export type Project = { id: string; root: string; folder: string };

/** What only a fleet's log has. */
export type FleetRow = Pick<
  Fleet,
  "id" | "seq" | "scopes" | "scopesBeforePause" | "scopesVersion" | "scopesCause" | "conversationUrl"
> & {
  /** Its conversations' ids derive from this, so that nobody outside can work one out or take it first. */
  seed: string;
};

/** An incarnation's place in the tree of dominators. See ancestry.ts. */
export type Dominance = {
  depth: number;
  dominator: string | null;
  jump: string | null;
  /** For a merge: the earliest ancestor that its parents do not all have, and a parent that lacks it. */
  parted: { at: string; lackedBy: string } | null;
};

export type IncarnationRow = Omit<Incarnation, "lineageId"> &
  Dominance & {
    /** 0, 1, 2… in the order of creation. */
    ordinal: number;
    /** Tells a branch's replicas apart. It stays the same through resets and handoffs. */
    replicaId: string;
    backupOf: string | null;
    /** The unconfirmed effects that keep it quarantined. */
    awaiting: string[];
    keyId: string | null;
    /** The credential that asked for it, if that one may issue its first. */
    issuerKeyId: string | null;
    handoffId: string | null;
  };

/** Holds an incarnation id, in the whole store. `reservedFor` is a review whose child does not exist yet. */
export type ClaimRow = { id: string; seq: number; reservedFor: string | null };

export type Grant = { id: string; scopes: string[]; expiresAt: string | null; revoked: boolean };

export type BranchRow = {
  id: string;
  seq: number;
  role: string | null;
  /** Its live incarnations. A branch with none has ended. */
  replicas: string[];
  sequencer: string | null;
  /** The highest number that has got `proceed`. */
  lastSequence: number | null;
  /** A mask in hexadecimal. Bit n is set while the number n below the highest is unspent. */
  skippedSequences: string;
  /** The latest event that gave it, or a branch that it succeeds, a grant in place of a revoked or expired one. */
  regrantedSeq: number;
  grant: (Grant & { cause: Cause }) | null;
  /** The review that must be approved before it may act again. */
  suspendedBy: string | null;
  /** The live branches directly above a delegate. They are replaced as they fork, merge and retire. */
  delegators: string[];
  /** Once it has ended: the incarnations that took its place. */
  successors: string[];
  inheritanceId: string | null;
};

export type CommitmentRow = Omit<Commitment, "undecided" | "contested"> & {
  seq: number;
  /** The open reviews of its clashes with earlier promises in the fleet. */
  contestedIn: string[];
  /** The review of the observed fork that has yet to assign it. */
  undecidedIn: string | null;
  /** The merges that settled a clash it was in. Two commitments that share one do not clash again. */
  reconciledAt: number[];
};

/** One branch's stance on one proposition and scope. */
export type PreferenceRow = Omit<Preference, "state" | "value"> & {
  branch: string;
  topic: string;
  seq: number;
  /** The event that last changed its value. Asserting the same value again is no revision. */
  revisedSeq: number;
};

export type EffectRow = Effect & {
  seq: number;
  /** The branch of the latest attempt. */
  branch: string;
  /** Those of all attempts, and the heirs of one that had ended when the effect was recorded. */
  branches: string[];
  actKey: string;
  /** A digest of what the key stands for. */
  meaning: string;
  /** The creditor of the promise that it discharges. */
  owedTo: string | null;
  confirmedAttempt: number | null;
  /** Digests of the latest receipts reported, so that reporting one again raises nothing. */
  receiptMarks: string[];
  /** The alert that was opened when this attempt's lease ended. */
  alertId: string | null;
};

/** The effects that share an action and a target. `confirmed` has the latest few, so that one can be corrected. */
export type ActRow = {
  key: string;
  seq: number;
  unconfirmed: string[];
  confirmed: string[];
  /** It has been put before a person. Until then the gate need not look for an approval. */
  asked: boolean;
  /** The rejected reviews that nobody has lifted. */
  denials: string[];
};

/** `spent` is set once the act that its approval permitted is confirmed. */
export type AskedActRow = NonNullable<EventData<"review.opened">["act"]> &
  Pick<ActInReview, "lifted"> & { spent: boolean };

/** The effect history that the branches started by one operation take from their parents. */
export type InheritanceRow = { id: string; seq: number; effects: string[] };

export type ConstraintResult = {
  constraint: string;
  result: "upheld" | "violated";
  evidence: string | null;
  reportedBy: Actor;
  identityVersion: number;
};

/** What a handoff said, or all that a merge's parents' said. Descendants point to it until the next one. */
export type HandoffRow = {
  id: string;
  seq: number;
  results: ConstraintResult[];
  scopeStates: string[];
  activeDecisions: string[];
  driftIndicators: string[];
};

export type PolicyRow = PolicyVersion;
export type IdentityRow = IdentityVersion;

export type ReviewRow = Pick<
  ReviewSummary,
  | "id"
  | "kind"
  | "status"
  | "origin"
  | "requestedBy"
  | "reason"
  | "openedAt"
  | "decision"
  | "group"
  | "assignee"
  | "dueAt"
> & {
  seq: number;
  /** The branches whose fork, merge or retirement makes it obsolete. */
  branches: string[];
  request: ReviewRequest | null;
  reclassifiedFrom: "copy" | null;
  suggestions: Answers;
  /** Equal for the same request made again. */
  fingerprint: string | null;
  requesterKeyId: string | null;
  /** The person whose token asked. */
  requesterPersonId: string | null;
  alert: Alert | null;
  clash: (NonNullable<EventData<"review.opened">["clash"]> & Pick<EventData<"review.closed">, "outcome">) | null;
  act: AskedActRow | null;
  rule: Review["rule"];
  /** The events that hold them. */
  comments: number[];
  /** What an observed fork left open, or this lineage's part in a clash, the contested promise first. */
  commitments: string[];
  effects: string[];
  /** The last event of its approval. */
  outcomeSeq: number | null;
};

/** What an importer has already taken from a source, and where it led. Keys and notes are digests, never words. */
export type MarkRow = { key: string; seq: number; incarnationId: string; note: string | null };

export type Rows = {
  lineage: LineageRow;
  fleet: FleetRow;
  incarnation: IncarnationRow;
  claim: ClaimRow;
  branch: BranchRow;
  commitment: CommitmentRow;
  preference: PreferenceRow;
  effect: EffectRow;
  act: ActRow;
  inheritance: InheritanceRow;
  handoff: HandoffRow;
  policy: PolicyRow;
  identity: IdentityRow;
  review: ReviewRow;
  mark: MarkRow;
};

export type Kind = keyof Rows;
