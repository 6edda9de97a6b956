import type { Span } from "./span";

/** How long a trace may be silent before the parents that it lacks are given up on. */
export const WAIT_MINUTES = 10;
export const WAIT_MS = WAIT_MINUTES * 60_000;

/**
 * The spans of one trace, which come in any order, and some twice. A span is exported when it ends, so its parent
 * usually comes later, and only then is it known whose work it was.
 */
export class Trace {
  /** Those whose ancestors have all arrived. */
  readonly rooted: Span[] = [];

  private readonly spans = new Map<string, Span>();
  private readonly rootedIds = new Set<string>();
  private readonly waitingFor = new Map<string, Span[]>();

  get size(): number {
    return this.spans.size;
  }

  all(): Span[] {
    return [...this.spans.values()];
  }

  waiting(): Span[] {
    return [...this.waitingFor.values()].flat();
  }

  add(span: Span): void {
    if (this.spans.has(span.id)) return;
    this.spans.set(span.id, span);
    if (span.parent && !this.rootedIds.has(span.parent)) {
      if (!this.waitingFor.get(span.parent)?.push(span)) this.waitingFor.set(span.parent, [span]);
      return;
    }
    const ready = [span];
    for (const next of ready) {
      this.rooted.push(next);
      this.rootedIds.add(next.id);
      for (const child of this.waitingFor.get(next.id) ?? []) ready.push(child);
      this.waitingFor.delete(next.id);
    }
  }
}
