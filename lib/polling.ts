import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/log";

const POLL_MS = 1000;

/**
 * Does `work` every second, and again at once while it says that there is more. A failure is logged as `failure`.
 * The function that it returns stops it, once the work under way has ended.
 */
export function startPolling(work: () => Promise<boolean>, failure: string): () => Promise<void> {
  const stopping = new AbortController();

  async function run(): Promise<void> {
    while (!stopping.signal.aborted) {
      const pause = await work().then(
        (more) => (more ? 0 : POLL_MS),
        (error: unknown) => {
          log.warn({ err: error }, failure);
          return 10 * POLL_MS;
        },
      );
      await sleep(pause, undefined, { signal: stopping.signal }).catch(() => undefined);
    }
  }

  const running = run();
  return () => {
    stopping.abort();
    return running;
  };
}
