import type { Json } from "../schema/primitives";
import type { EventData, EventType } from "./catalogue";

// What an erasure does with each text of each event. Ids, keys, scopes and numbers stay, so that the lineage still
// adds up: a duty keeps its debtor, and an act cannot be repeated. Whatever someone wrote goes.

/** Replaced by a marker. */
const personal = "personal";
/** A list or a set of labels, which is emptied. */
const personalList = "personal-list";
const structural = "structural";

export type Privacy = typeof personal | typeof personalList | typeof structural | { [field: string]: Privacy };

type FieldOf<T> = T extends unknown ? keyof T : never;
type ValueOf<T, Field> = NonNullable<T extends unknown ? (Field extends keyof T ? T[Field] : never) : never>;
type TextFieldOf<T> = { [F in FieldOf<T>]: ValueOf<T, F> extends number | boolean ? never : F }[FieldOf<T>];

/** A declaration for every field of `T` that can hold text, at any depth. Leaving one out is a type error. */
type Declared<T> = [NonNullable<Json>] extends [T]
  ? typeof personal | typeof structural
  : [T] extends [string]
    ? typeof personal | typeof structural
    : [T] extends [readonly string[]]
      ? typeof personalList | typeof structural
      : [T] extends [readonly (infer Item)[]]
        ? Declared<Item>
        : string extends keyof T
          ? typeof personalList | typeof structural
          : { [F in TextFieldOf<T>]: Declared<ValueOf<T, F>> };

const by = { incarnationId: structural, branch: structural } as const;
const act = { key: structural, action: structural, target: personal, actKey: structural, meaning: structural } as const;
const receipt = {
  key: structural,
  receipt: personal,
  refs: personalList,
  mark: structural,
  incarnationId: structural,
} as const;
const grant = { id: structural, scopes: structural, expiresAt: structural } as const;
const delegation = { branch: structural, delegators: structural, heldTo: grant } as const;
const alert = { code: structural, message: personal, incarnationId: structural, refs: personalList } as const;

const debt = {
  commitment: structural,
  holding: structural,
  debtors: structural,
  undecidedIn: structural,
  because: personal,
} as const;

const child = {
  id: structural,
  name: personal,
  transcriptId: structural,
  contentDigest: structural,
  configDigest: structural,
  labels: personalList,
} as const;

const answers = {
  rules: { commitment: structural, rule: structural, to: structural },
  authority: { mint: structural, select: structural },
  resolutions: {
    finding: structural,
    rule: structural,
    value: personal,
    drop: { lineage: structural, commitment: structural, as: structural, evidence: personal },
    reason: personal,
  },
} as const;

const request = {
  ...answers,
  type: structural,
  parent: structural,
  parents: structural,
  child,
  children: { ...child, role: structural, scopes: structural, from: structural },
} as const;

const amount = { value: structural, unit: structural } as const;
const rules = {
  forkRules: { creditor: personal, subject: personal, rule: structural, role: structural },
  preferenceRules: { proposition: personal, rule: structural, role: structural, roles: structural },
  mergeAuthority: structural,
} as const;

export const PRIVACY: { [T in EventType]: Declared<EventData<T>> } = {
  "lineage.started": { name: personal, sponsor: personal, source: structural, labels: personalList },
  "lineage.described": { name: personal, source: structural, labels: personalList },
  "lineage.linked": {
    type: structural,
    side: structural,
    incarnationId: structural,
    otherLineageId: structural,
    otherIncarnationId: structural,
  },
  "source.marked": { marks: { key: structural, incarnationId: structural, note: structural } },
  "lineage.archived": {},
  "lineage.joined": { fleetId: structural, conversation: personal },
  "project.joined": { id: structural, root: personal, folder: personal },
  "session.noted": {
    startId: structural,
    incarnationId: structural,
    asked: personal,
    gitBranches: personalList,
    lastRecordAt: structural,
  },
  "fleet.created": {
    id: structural,
    name: personal,
    sponsor: personal,
    source: structural,
    scopes: structural,
    conversationUrl: personal,
    seed: structural,
  },
  "fleet.ceiling-set": { id: structural, scopes: structural, reason: personal },
  "fleet.described": { id: structural, name: personal, conversationUrl: personal },
  "policy.published": {
    policy: {
      ...rules,
      repeatable: structural,
      acts: {
        action: structural,
        unit: structural,
        max: structural,
        total: { max: structural, per: structural },
        approveAbove: structural,
        repeat: structural,
      },
      reviewWithin: {},
    },
  },
  "identity.revised": { text: personal, author: personal, constraints: { id: structural, text: personal } },
  "operation.committed": {
    operation: structural,
    reclassifiedFrom: structural,
    children: { ...child, parents: structural, branch: structural, issuerKeyId: structural },
    branches: { id: structural, role: structural, grant, delegators: structural },
    superseded: structural,
    debts: debt,
    delegations: delegation,
    settlements: {
      topic: structural,
      rule: structural,
      by: { kind: structural, id: structural, name: personal },
      reason: personal,
      from: structural,
      value: personal,
    },
    reconciled: structural,
    awaiting: structural,
    checkpoint: structural,
    checkpointRef: personal,
    sequencer: structural,
    handoff: {
      results: { constraint: structural, result: structural, evidence: personal },
      scopeState: personal,
      activeDecisions: personalList,
      driftIndicators: personalList,
    },
    rulings: { kind: structural, key: structural, disposition: structural, because: personal },
    continuity: {
      content: structural,
      runtime: structural,
      causal: structural,
      principal: structural,
      normative: structural,
      phenomenal: structural,
    },
    basis: structural,
    reviewId: structural,
    reason: personal,
  },
  "incarnation.renamed": { incarnationId: structural, name: personal },
  "incarnation.bound": { incarnationId: structural, transcriptId: structural },
  "incarnation.returned": { incarnationId: structural, to: structural },
  "incarnation.retired": { incarnationId: structural, reason: personal, debts: debt, delegations: delegation },
  "credential.issued": { incarnationId: structural, keyId: structural },
  "preamble.delivered": { incarnationId: structural, via: personal },
  "commitment.made": {
    ...by,
    id: structural,
    creditor: personal,
    subject: personal,
    terms: personal,
    onFork: structural,
    dueAt: structural,
  },
  "commitment.moved": { debts: debt, reviewId: structural },
  "commitment.settled": {
    id: structural,
    status: structural,
    incarnationId: structural,
    because: personal,
    effectKey: structural,
    reviewId: structural,
  },
  "commitment.reopened": debt,
  "preference.asserted": {
    ...by,
    topic: structural,
    proposition: personal,
    scope: personal,
    value: personal,
    reason: personal,
    evidence: personal,
  },
  "effect.begun": {
    ...by,
    ...act,
    amount,
    approvedIn: structural,
    for: personal,
    summary: personal,
    leaseEndsAt: structural,
    discharges: structural,
    repeatOf: structural,
    compensates: structural,
  },
  "effect.confirmed": { ...receipt, evidence: personal },
  "effect.receipt-noted": receipt,
  "effect.absent": { key: structural, evidence: personal, incarnationId: structural },
  "effect.doubted": { key: structural, evidence: personal, incarnationId: structural },
  "effect.corrected": { key: structural, reason: personal },
  "effect.recorded": { ...by, ...act, status: structural, receipt: personal, refs: personalList, heirs: structural },
  "authority.changed": { ...by, change: structural, grant, reason: personal },
  "authority.suspended": { ...by, reviewId: structural },
  "review.opened": {
    id: structural,
    kind: structural,
    origin: structural,
    branches: structural,
    request,
    reclassifiedFrom: structural,
    suggestions: answers,
    fingerprint: structural,
    requesterKeyId: structural,
    requesterPersonId: structural,
    reason: personal,
    alert,
    commitments: structural,
    effects: structural,
    clash: { rivals: structural },
    act: {
      ...act,
      amount,
      for: personal,
      summary: personal,
      discharges: structural,
      incarnationId: structural,
      grounds: structural,
      repeats: structural,
    },
    rule: { change: { ...rules, approveAbove: { action: structural, amount } }, from: structural },
    shape: structural,
  },
  "review.assigned": { id: structural, to: { kind: structural, id: structural, name: personal } },
  "review.commented": { id: structural, text: personal },
  "denial.lifted": { id: structural, reason: personal },
  "alert.updated": { id: structural, alert },
  "review.closed": {
    id: structural,
    status: structural,
    reason: personal,
    request,
    outcome: { reason: personal, fates: { ref: structural, fate: structural } },
  },
  "data.erased": { reason: personal, events: { remains: structural } },
};
