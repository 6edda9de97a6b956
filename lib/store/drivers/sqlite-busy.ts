import { setTimeout as sleep } from "node:timers/promises";
import { MAX_WAIT_MS } from "./driver";

/** Tries again while another connection holds the lock, without blocking the thread as SQLite's own waiting does. */
export async function whenNotBusy(run: () => unknown): Promise<void> {
  const deadline = Date.now() + MAX_WAIT_MS;
  for (;;) {
    try {
      run();
      return;
    } catch (error) {
      const busy = (error as { code?: string }).code?.startsWith("SQLITE_BUSY");
      if (!busy || Date.now() > deadline) throw error;
      await sleep(1);
    }
  }
}
