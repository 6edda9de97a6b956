import type { SqlDriverAdapter, Transaction as PrismaTransaction } from "@prisma/driver-adapter-utils";
import type { Prisma, PrismaClient } from "../generated/sqlite/client";

export type Dialect = "sqlite" | "postgresql";

/** Both dialects' clients come from one schema, so SQLite's types stand for either. */
export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

export interface TransactionOptions {
  /** Sees one snapshot, and neither waits for writers nor holds them up. */
  readOnly?: boolean;
  /** Transactions that name the same queue run one at a time in this process, and wait without holding a connection. */
  queue?: string;
  /** How long the work may take before it is rolled back. */
  timeoutMs?: number;
}

export type SqlValue = string | number | boolean | null;

/** Runs SQL straight on the driver, which keeps it prepared. Going through Prisma costs several times as much. */
export interface Statements {
  query(sql: string, params: readonly SqlValue[]): Promise<unknown[]>;
  execute(sql: string, params: readonly SqlValue[]): Promise<number>;
}

/** Prisma's driver adapter, with the same connections open to `Statements`. */
export interface Adapter extends Omit<SqlDriverAdapter, "startTransaction"> {
  statements: Statements;
  begin(readOnly: boolean): Promise<AdapterTransaction>;
}

export type AdapterTransaction = PrismaTransaction & { statements: Statements };

/** An open, migrated database. */
export interface Driver {
  client: Database;
  transaction<Result>(work: (tx: Transaction) => Promise<Result>, options: TransactionOptions): Promise<Result>;
}

export const ENDED = "The transaction has already ended.";
/** How many texts of SQL stay prepared on a connection. */
export const PREPARED_STATEMENTS = 500;
/** How long a transaction waits for its turn before the database counts as unavailable. */
export const MAX_WAIT_MS = 30_000;
