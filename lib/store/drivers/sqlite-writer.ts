import { Queues } from "./queues";
import { whenNotBusy } from "./sqlite-busy";
import type { SqliteConnection, SqliteTransaction } from "./sqlite-connection";

/** No write waits longer than this for others to join its commit. */
const GATHERING_MS = 40;

/** Writes that share one real transaction, and so one sync. */
class Batch {
  readonly began = performance.now();
  /** How many writes have joined. */
  size = 0;
  settle: (failure?: unknown) => void = () => {};
  readonly durable = new Promise<void>((resolve, reject) => {
    this.settle = (failure) => (failure ? reject(failure) : resolve());
  });
}

const lostBatch = (): Error =>
  Object.assign(new Error("SQLite rolled back by itself, as when the disk is full."), {
    code: "SQLITE_ABORT_ROLLBACK",
  });

/**
 * The one connection that writes. Transactions take turns on it, each as a savepoint in a batch, which commits once no
 * more arrive. None ends before that, not even by a rollback: a refusal may rest on an earlier write of its batch.
 */
export class SqliteWriter {
  private readonly queues = new Queues();
  private batch?: Batch;

  constructor(readonly connection: SqliteConnection) {}

  async begin(lengthy = false): Promise<SqliteTransaction> {
    const leave = await this.queues.wait("writer", lengthy);
    try {
      if (lengthy) this.commitBatch();
      return this.join(this.batch ?? (await this.beginBatch()), leave);
    } catch (error) {
      leave();
      throw error;
    }
  }

  /** Runs `work` while this connection holds no lock. Writes wait for it, however long it takes. */
  async withoutWriting(work: () => unknown): Promise<void> {
    const leave = await this.queues.wait("writer", true);
    try {
      this.commitBatch();
      await work();
    } finally {
      leave();
    }
  }

  private async beginBatch(): Promise<Batch> {
    // Another process may hold the lock. Taking it first means that no statement can find the file busy later.
    await whenNotBusy(() => this.connection.execute("BEGIN IMMEDIATE"));
    return (this.batch = new Batch());
  }

  private join(batch: Batch, leave: () => void): SqliteTransaction {
    const { connection } = this;
    // The first needs no savepoint, which would copy every page that it changes.
    const isFirst = batch.size === 0;
    if (!isFirst) connection.execute("SAVEPOINT turn");
    batch.size++;

    return connection.transaction((keep) => {
      try {
        if (isFirst && !keep) return this.dropBatch();
        if (!connection.client.inTransaction) throw lostBatch();
        if (!keep) connection.execute("ROLLBACK TO turn");
        if (!isFirst) connection.execute("RELEASE turn");
        if (performance.now() - batch.began >= GATHERING_MS) this.commitBatch();
        else this.commitWhenQuiet(batch);
      } catch (error) {
        this.dropBatch(error);
      } finally {
        leave();
      }
      return batch.durable;
    });
  }

  /** Looks after a whole turn of the event loop, in which any request that has arrived gets to start. */
  private commitWhenQuiet(batch: Batch): void {
    const { size } = batch;
    const commitUnlessJoined = (): void => {
      if (this.batch === batch && batch.size === size) this.commitBatch();
    };
    setImmediate(() => setImmediate(commitUnlessJoined));
  }

  private commitBatch(): void {
    if (!this.batch) return;
    try {
      this.connection.execute("COMMIT");
      this.batch.settle();
      this.batch = undefined;
    } catch (error) {
      this.dropBatch(error);
    }
  }

  private dropBatch(failure?: unknown): void {
    this.batch?.settle(failure);
    this.batch = undefined;
    if (this.connection.client.inTransaction) this.connection.execute("ROLLBACK");
  }
}
