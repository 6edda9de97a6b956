import { keyOf } from "@/lib/contract/digest";
import type { SessionLog } from "../session-log";
import type { Filter, TodoChange, TodoRow } from "./todo-sql";

/** `key` is that of its promise, while it is open. */
type Entry = TodoRow & { key?: string };

const DONE = /^(?:done|completed)$/;

/** A session's table of todos, which its subagents share. */
export class TodoTable {
  private readonly entries = new Map<string, Entry>();

  /** `key` is that of the change, and `log` is of the agent that made it. */
  apply(change: Exclude<TodoChange, { kind: "unclear" }>, key: string, at: string | undefined, log: SessionLog): void {
    const settle = (entry: Entry, status: string | undefined): void => {
      const text = entry.title;
      if (status === undefined) this.entries.delete(entry.id);
      else entry.status = status;
      if (status !== undefined && !DONE.test(status)) {
        if (!entry.key) log.todo({ key: (entry.key = keyOf(key, entry.id)), at, text, status: "open" });
      } else if (entry.key) {
        log.todo({ key: entry.key, at, text, status: status ? "completed" : "dropped" });
        entry.key = undefined;
      }
    };

    if (change.kind === "set") {
      for (const entry of this.matching(change.filters)) settle(entry, change.status);
      return;
    }
    const { row, replaces } = change;
    const earlier = this.entries.get(row.id);
    if (earlier && !replaces) return;
    if (earlier && earlier.title !== row.title) settle(earlier, undefined);
    const entry = this.entries.get(row.id) ?? { ...row };
    this.entries.set(row.id, entry);
    settle(entry, row.status);
  }

  private matching(filters: Filter[]): Entry[] {
    const ids = filters.find(({ column, negated }) => column === "id" && !negated)?.values;
    const candidates = ids?.flatMap((id) => this.entries.get(id) ?? []) ?? [...this.entries.values()];
    return candidates.filter((entry) =>
      filters.every(({ column, values, negated }) => values.includes(entry[column]) !== negated),
    );
  }
}
