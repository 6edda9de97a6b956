/** The places where Prisma, its adapters and the two drivers put an error's code and its cause. */
interface DatabaseError {
  code?: unknown;
  kind?: unknown;
  originalCode?: unknown;
  message?: unknown;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

const MAX_CAUSES = 5;

function matches(error: unknown, pattern: RegExp, fields: (keyof DatabaseError)[]): boolean {
  let current = error;
  for (let depth = 0; depth < MAX_CAUSES && typeof current === "object" && current !== null; depth++) {
    const layer = current as DatabaseError;
    if (fields.some((field) => typeof layer[field] === "string" && pattern.test(layer[field]))) return true;
    current = layer.meta?.driverAdapterError ?? layer.cause;
  }
  return false;
}

const oneOf = (...patterns: string[]): RegExp => new RegExp(`^(${patterns.join("|")})$`);

const UNIQUE_VIOLATION = oneOf("P2002", "23505", "SQLITE_CONSTRAINT_(UNIQUE|PRIMARYKEY)");

const UNAVAILABLE = oneOf(
  // Prisma: unreachable, timed out, closed, no free connection, or a transaction that ran out of time
  "P100[128]|P1017|P2024|P2028|P2037",
  "DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections",
  // PostgreSQL: connection faults, lack of resources, shutdown, failed input or output, a standby, a deadlock
  "08...|53...|57P0.|58030|25006|40P01",
  "SQLITE_(BUSY|FULL|IOERR|CANTOPEN|NOMEM|READONLY|ABORT_ROLLBACK).*",
  "ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENOTFOUND|EAI_AGAIN|ENOSPC",
);

/** `pg` gives these no code. */
const LOST_CONNECTION = /^(Connection terminated|Client has encountered a connection error|timeout exceeded when)/;

export function isUniqueViolation(error: unknown): boolean {
  return matches(error, UNIQUE_VIOLATION, ["code", "originalCode"]);
}

/** The database is down, full or too busy. The same request may succeed later. */
export function isUnavailable(error: unknown): boolean {
  return matches(error, UNAVAILABLE, ["code", "originalCode", "kind"]) || matches(error, LOST_CONNECTION, ["message"]);
}
