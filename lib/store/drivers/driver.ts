import type { Prisma, PrismaClient } from "../generated/sqlite/client";

export type Dialect = "sqlite" | "postgresql";

/** Both dialects' clients come from one schema, so SQLite's types stand for either. */
export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

export interface TransactionOptions {
  /** Sees one snapshot, and neither waits for writers nor holds them up. */
  readOnly?: boolean;
  /** How long the work may take before it is rolled back. */
  timeoutMs?: number;
}

/** An open, migrated database. */
export interface Driver {
  client: Database;
  transaction<Result>(work: (tx: Transaction) => Promise<Result>, options: TransactionOptions): Promise<Result>;
  close(): Promise<void>;
}

/** How long a transaction waits for its turn before the database counts as unavailable. */
export const MAX_WAIT_MS = 30_000;
export const DEFAULT_TIMEOUT_MS = 120_000;
