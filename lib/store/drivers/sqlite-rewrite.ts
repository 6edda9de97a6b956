import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { MAX_WAIT_MS } from "./driver";

/** Emptying the write-ahead log waits this long for readers, and writers wait with it. */
const READERS_MS = 2000;

const REWRITE = `
  const { parentPort, workerData: { library, file } } = require("node:worker_threads");
  const store = new (require(library))(file, { fileMustExist: true, timeout: ${MAX_WAIT_MS} });
  store.exec("VACUUM; PRAGMA busy_timeout = ${READERS_MS}; PRAGMA wal_checkpoint(TRUNCATE)").close();
  parentPort.postMessage("done");
`;

/**
 * Even `secure_delete` leaves copies of rows in the slack of pages that were split, and in the write-ahead log. If
 * readers are in the way of emptying that, later writes overwrite it. This takes as long as the store is large, so it
 * has a thread of its own.
 */
export async function rewriteFile(file: string): Promise<void> {
  const workerData = { library: createRequire(import.meta.url).resolve("better-sqlite3"), file };
  await once(new Worker(REWRITE, { eval: true, workerData, execArgv: [] }), "message");
}
