export const LIMITS = {
  bodyBytes: 1024 * 1024,
  bodyDepth: 32,
  forkChildren: 1000,
  mergeParents: 1000,
  /** How many debtors the manifests of one plan may list between them. */
  planEntries: 5_000_000,
  replicas: 1000,
  scopes: 200,
  labels: 50,
  /** A list's total stops here, so that a long list costs no more than this. */
  countedItems: 10_000,
  pageSize: 1000,
  /** Names and keys are indexed, and PostgreSQL's index rows are small. */
  shortText: 500,
  /** How many settled effects a manifest lists. Unconfirmed ones are always listed. */
  recentEffects: 50,
  /** How many of one side's assertions a merge carries on, so that a ladder of merges stays small. */
  assertionsPerSide: 50,
  /** How long a promise that was kept still clashes with a new one in its fleet. */
  keptPromiseDays: 30,
  /** How many earlier promises one clash puts before a reviewer. */
  clashRivals: 100,
  leaseSeconds: 7 * 24 * 3600,
  approvalHours: 24,
  commentsPerReview: 200,
  /** How many kinds of refusal a lineage keeps, so that a looping agent cannot fill the disk. */
  refusalsKept: 1000,
} as const;
