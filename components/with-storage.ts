/** Storage may be switched off or full. The page then works on, without what would have survived a reload. */
export function withStorage<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
