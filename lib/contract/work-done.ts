import type { Effect } from "./schema/manifest";
import { type Work, workOf } from "./work";

/** `acts` is how many acts did it, and `key` is the newest of them. */
export type WorkItem = Work & { acts: number; key: string };
export type WorkGroup = { kind: Work["kind"]; total: number; items: WorkItem[] };

export const WORK_NAMED = 500;

const ORDER: Work["kind"][] = ["commit", "push", "pull-request", "merge", "file"];

/** Sums up acts, which come newest first: each commit, push, pull request, merge and file once. */
export class WorkDone {
  private readonly kinds = new Map(ORDER.map((kind) => [kind, new Map<string, WorkItem>()]));

  add(effect: Effect): void {
    for (const work of workOf(effect)) {
      const items = this.kinds.get(work.kind);
      const { acts = 0, key = effect.key, title = work.title } = items?.get(work.name) ?? {};
      items?.set(work.name, { ...work, title, acts: acts + 1, key });
    }
  }

  get groups(): WorkGroup[] {
    return [...this.kinds]
      .filter(([, items]) => items.size > 0)
      .map(([kind, items]) => ({ kind, total: items.size, items: [...items.values()].slice(0, WORK_NAMED) }));
  }
}
