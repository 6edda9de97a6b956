import { AsyncLocalStorage } from "node:async_hooks";
import type { SqlDriverAdapter } from "@prisma/driver-adapter-utils";
import { processWide } from "../../process-wide";
import type { Prisma } from "../generated/sqlite/client";
import { MAX_WAIT_MS, type Adapter, type Database, type Driver, type Statements, type Transaction } from "./driver";
import { Queues } from "./queues";

const TIMEOUT_MS = 120_000;

const statementsByClient = processWide("statements", () => new WeakMap<Transaction, Statements | undefined>());

export function statementsOf(tx: Transaction): Statements {
  const statements = statementsByClient.get(tx);
  if (!statements) throw new Error("SQL runs on `database()`, or on the `tx` that `transaction()` gives.");
  return statements;
}

type ClientOptions = Pick<Prisma.PrismaClientOptions, "transactionOptions"> & {
  adapter: Pick<Adapter, "provider" | "adapterName"> & { connect(): Promise<SqlDriverAdapter> };
};

/** Puts a Prisma client on an adapter, so that models and plain SQL can share a transaction. */
export async function createDriver(
  adapter: Adapter,
  createClient: (options: ClientOptions) => Database,
): Promise<Driver> {
  // Prisma passes nothing between `$transaction` and the adapter, so this carries the request down and the answer up.
  const beginning = new AsyncLocalStorage<{ readOnly: boolean; statements?: Statements }>();
  const queues = new Queues();

  const connected: SqlDriverAdapter = Object.assign(adapter, {
    async startTransaction() {
      const request = beginning.getStore();
      if (!request || request.statements) return adapter.begin(false);
      const begun = await adapter.begin(request.readOnly);
      request.statements = begun.statements;
      return begun;
    },
  });
  const client = createClient({
    adapter: { provider: adapter.provider, adapterName: adapter.adapterName, connect: async () => connected },
    transactionOptions: { maxWait: MAX_WAIT_MS, timeout: TIMEOUT_MS },
  });
  await client.$connect();
  statementsByClient.set(client, adapter.statements);

  return {
    client,
    async transaction(work, { readOnly = false, queue, timeoutMs }) {
      const leave = queue === undefined ? undefined : await queues.wait(queue);
      const request: ReturnType<typeof beginning.getStore> = { readOnly };
      const run = (tx: Transaction): ReturnType<typeof work> => {
        statementsByClient.set(tx, request.statements);
        return work(tx);
      };
      return beginning.run(request, () => client.$transaction(run, { timeout: timeoutMs })).finally(leave);
    },
  };
}
