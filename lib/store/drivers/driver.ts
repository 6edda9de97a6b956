import type { PrismaClient } from "../generated/sqlite/client";

export type Dialect = "sqlite" | "postgresql";

export type SqlValue = string | number | boolean | null;

/** Runs SQL straight on the driver, which keeps it prepared. Going through Prisma costs several times as much. */
export interface Transaction {
  query(sql: string, params: readonly SqlValue[]): Promise<unknown[]>;
  execute(sql: string, params: readonly SqlValue[]): Promise<number>;
  send(sql: string, params: readonly SqlValue[]): Promise<void>;
}

/**
 * Prisma's models, and SQL that commits one statement at a time. Both dialects' clients come from one schema, so
 * SQLite's types stand for either.
 */
export type Database = PrismaClient & Transaction;

export interface TransactionOptions {
  /** Sees one snapshot, and neither waits for writers nor holds them up. */
  readOnly?: boolean;
  /** Transactions that name the same queue run one at a time in this process, and wait without holding a connection. */
  queue?: string;
  /** It may take an hour, so it shares its commit with no other, and those behind it wait as long as they must. */
  lengthy?: boolean;
}

/** Once it has ended, it runs no more statements, and ending it again does nothing. */
export interface OpenTransaction extends Transaction {
  /** Resolves when the writes are durable. */
  commit(): Promise<void>;
  /** Rejects only if what the transaction read has been lost, so that nothing is concluded from that. */
  rollback(): Promise<void>;
}

/** An open, migrated database. */
export interface Driver {
  client: Database;
  begin(options: TransactionOptions): Promise<OpenTransaction>;
  /** Rids the database's own files of the remains of what has been erased, as far as a client can. */
  scrub(): Promise<void>;
}

export const ENDED = "The transaction has already ended.";
/** How many texts of SQL stay prepared on a connection. */
export const PREPARED_STATEMENTS = 500;
/** How long a transaction waits for its turn before the database counts as unavailable. */
export const MAX_WAIT_MS = 30_000;

export const timedOut = (message: string): Error => Object.assign(new Error(message), { code: "ETIMEDOUT" });
