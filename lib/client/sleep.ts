export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
    function abort(): void {
      clearTimeout(timer);
      reject(signal?.reason);
    }
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** Doubles from `firstMs` up to `mostMs`, with jitter, so that clients that failed together do not return together. */
export function backoff(round: number, firstMs: number, mostMs: number): number {
  return Math.min(firstMs * 2 ** round, mostMs) * (0.75 + Math.random() / 4);
}
